// What the package can ask of each puzzle. An input is named by its keyword, and may come in memory beside that.
#pragma once

#include <variant>

#include "host/python/call.h"

namespace evo::python {

// With no pictures, the input is a file or a folder.
SearchResult solve_jigsaw(Monitor& monitor, const Keywords& keywords, std::vector<Picture> pictures);
SearchResult assemble_jigsaw(Monitor& monitor, const Keywords& keywords, std::span<const float> costs);

// The shuffled picture, or its tiles if some are missing.
std::vector<Picture> shuffle_jigsaw(Monitor& monitor, const Keywords& keywords,
                                    const std::optional<Picture>& photo);

// `texts` are the pieces and the clues, by the names that the keywords give them, if they are no files.
SearchResult solve_eternity(Monitor& monitor, const Keywords& keywords,
                            const std::map<std::string, std::string>& texts);

// Of a list of Sudoku, in its order.
struct SolvedGrids {
  std::string json;  // what they share
  std::size_t cells = 0;
  std::vector<std::uint8_t> grids;   // the givens, where there is no solution
  std::vector<std::uint8_t> status;  // as in sudoku::Answer
  std::vector<std::int8_t> unique;   // or -1 if that is not known
  std::vector<std::uint64_t> signatures;
};

// The puzzles are `cells` digits each, or else they are in `text`, or else the input is as the command takes it.
std::variant<SearchResult, SolvedGrids> solve_sudoku(Monitor& monitor, const Keywords& keywords, bool framed,
                                                     std::span<const std::uint8_t> digits, std::size_t cells,
                                                     const std::string& text);

std::vector<SearchResult> solve_sliding(Monitor& monitor, const Keywords& keywords);

SearchResult train_tetris(Monitor& monitor, const Keywords& keywords);

// The lines of each game, player by player. With no weights, the input names one player.
std::vector<std::uint64_t> evaluate_tetris(Monitor& monitor, const Keywords& keywords,
                                           const std::vector<std::vector<double>>& weights);

SearchResult evolve_tictactoe(Monitor& monitor, const Keywords& keywords);

SearchResult resume(Monitor& monitor, const Keywords& keywords);

}  // namespace evo::python
