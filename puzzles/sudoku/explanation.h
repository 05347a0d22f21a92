// The rater's way through a puzzle, one deduction at a time and in words.
#pragma once

#include "puzzles/sudoku/marks.h"

namespace evo::sudoku {

struct Step {
  struct Change {
    int cell;
    std::uint32_t digits;  // bit 0 is the digit 1
  };

  Technique technique;
  bool places;  // a digit in one cell; or else it strikes out candidates
  std::vector<Change> changes;
  std::string text;
};

// The puzzle must have this solution and no other. Each step holds once those before it have been taken.
std::vector<Step> explain(const Clues& clues, const Grid& solution, std::size_t most_steps = SIZE_MAX);

// "r4c7"
std::string short_cell_name(Shape shape, int cell);

}  // namespace evo::sudoku
