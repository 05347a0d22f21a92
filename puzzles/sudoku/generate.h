// Making puzzles that have one solution.
#pragma once

#include "puzzles/sudoku/rating.h"

namespace evo::sudoku {

struct Order {
  Shape shape{};
  std::optional<Level> level{};
  bool symmetric = false;     // the givens, under a half turn
  std::optional<int> sums{};  // for a Frame Sudoku, how many of the 36 it keeps; givens make up for the rest
};

struct Made {
  Clues clues;
  Grid solution;
  Rating rating;
};

// Each of a seed's puzzles depends on its number alone. Throws InputError if many tries give none of the level.
Made generate(const Order& order, std::uint64_t seed, std::uint32_t number);

}  // namespace evo::sudoku
