// The plain rules of tic-tac-toe, on boards from 3x3 to 5x5.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/common/text.h"

namespace evo::tictactoe {

using Cells = std::uint32_t;  // a bit for each, row by row

// The cells of a set, in order.
std::vector<int> each_of(Cells cells);

// X moves first.
struct Position {
  Cells own = 0;    // of the side to move
  Cells other = 0;  // of the side that has just moved

  [[nodiscard]] int marks() const { return std::popcount(own | other); }
  [[nodiscard]] int side() const { return marks() % 2; }  // 0 if X is to move
  [[nodiscard]] Position after(int cell) const { return {other, own | 1U << cell}; }
  [[nodiscard]] char mark(int cell) const;  // 'X', 'O' or '.'

  auto operator<=>(const Position&) const = default;
};

class Game {
 public:
  // Throws InputError. With no `line`, it is the board's shorter side.
  explicit Game(int width = 3, int height = 3, std::optional<int> line = std::nullopt);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] int cells() const { return width_ * height_; }
  [[nodiscard]] const std::vector<Cells>& lines() const { return lines_; }

  [[nodiscard]] Cells free(Position position) const {
    return ((1U << cells()) - 1) & ~(position.own | position.other);
  }
  [[nodiscard]] bool won(Position position) const;  // by the side that has just moved
  [[nodiscard]] bool over(Position position) const { return won(position) || free(position) == 0; }

  // The mirrorings, and on a square board the transpositions too. Symmetry 0 changes nothing.
  [[nodiscard]] int symmetries() const { return width_ == height_ ? 8 : 4; }
  [[nodiscard]] int turned(int cell, int symmetry) const;
  [[nodiscard]] Position turned(Position position, int symmetry) const;

  [[nodiscard]] std::string name() const;  // "5x5, 4 in a row"
  [[nodiscard]] std::string picture(Position position) const;

  // Columns are letters and rows are numbers, from a1 at the top left.
  [[nodiscard]] std::string cell_name(int cell) const;
  [[nodiscard]] std::string moves_text(const std::vector<int>& moves) const;

  // "b2", "2b", or a cell's number from 1. Throws InputError, with the cause alone, unless it is a legal move.
  [[nodiscard]] int read_move(std::string_view text, Position position) const;

  // Each line is a game's moves. Returns the positions in which a move was made. Throws InputError.
  [[nodiscard]] std::vector<Position> read_games(const Text& text) const;

 private:
  int width_, height_, line_;
  std::vector<Cells> lines_;
};

// The moves that a player might make in a position that is not over: one, unless it plays by chance.
using Player = std::function<Cells(Position)>;

struct Record {
  std::uint64_t wins = 0, draws = 0, losses = 0;

  Record& operator+=(const Record& more);
  bool operator==(const Record&) const = default;
};

struct Proof {
  Record record;
  std::vector<int> losing_line;  // a shortest, if there is one
};

inline constexpr int most_provable_cells = 16;

// Over every line that an opponent could play against the player as X (side 0) or as O.
Proof prove(const Game& game, const Player& player, int side);

}  // namespace evo::tictactoe
