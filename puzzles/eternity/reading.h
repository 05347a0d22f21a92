// From what a user names to a set of pieces with its clues, and a board of them. A source is a path, `-`, or a
// viewer link. Everything here throws InputError, naming the file, the place and the cause.
#pragma once

#include <map>
#include <memory>

#include "puzzles/eternity/piece_files.h"

namespace evo::eternity {

struct ReadOptions {
  // "none", "starter", "all", or a source: a list of clues, or a partial board. By default the real set has its
  // starter, and an editor's board its locked cells.
  std::string clues{};
  Overrides overrides{};
  std::map<std::string, Text> in_memory{};  // sources that are no files, by name
};

// From a list of pieces, or from full boards of one set.
PieceSet read_pieces(const std::string& source, const ReadOptions& options = {});

struct SetAndBoard {
  PieceSet set;
  Board board;
  std::string name{};  // the source, and the line if it has several boards
};

// Each board as it is, legal or not. With no `pieces`, the set is what stands on the board, which for a partial
// one is too little to search. Throws BrokenRule if the board has a piece that the set has not.
std::vector<SetAndBoard> read_boards(const std::string& source, const std::string& pieces,
                                     const ReadOptions& options = {});

// Reads the boards of many sources quickly, by sharing sets among them.
class BoardReader {
 public:
  struct Read {
    std::shared_ptr<const PieceSet> set;
    Board board;  // as it is, legal or not
    std::string name;
  };

  // With no `pieces`, a board is of the first set that it can be made from, or else gives a new one.
  BoardReader(std::string pieces, ReadOptions options);
  ~BoardReader();

  // The set in `pieces`, which must have been given.
  [[nodiscard]] PieceSet pieces();

  // Throws InputError, also for a board that has a piece which `pieces` has not.
  std::vector<Read> read(const std::string& source);
  Read read(const PieceSet& set, const Board& board, const std::string& name);

 private:
  class Sets;
  std::unique_ptr<Sets> sets_;
};

// Turns the board so that it contradicts no clue, and puts the clues on it. If it was turned, `note` says so.
// Throws InputError if it is illegal, or if no turn will do.
Board fitted_to_clues(const PieceSet& set, const Board& board, const std::string& name, std::string& note);

// What results call a source.
std::string source_name(const std::string& source);

}  // namespace evo::eternity
