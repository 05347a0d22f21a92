// What each technique sees in a grid.
#pragma once

#include "puzzles/sudoku/marks.h"

namespace evo::sudoku {

// Digits for each cell: to be placed if singles found them, and else to be struck out.
struct Finds {
  explicit Finds(int cells) { std::fill_n(digits.begin(), cells, 0); }

  std::array<std::uint32_t, Shape::largest * Shape::largest> digits;
  bool contradiction = false;
};

// Adds to `finds`.
void look_for(Technique technique, const Marks& marks, Finds& finds);

// The sets of three different digits that have a sum.
std::span<const std::uint32_t> partitions_of(int sum);

}  // namespace evo::sudoku
