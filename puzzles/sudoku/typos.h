// Which given of a puzzle with no solution was probably mistyped.
#pragma once

#include "puzzles/sudoku/rules.h"

namespace evo::sudoku {

// A given without which the puzzle has a solution.
struct Suspect {
  int cell;
  std::vector<int> corrections;  // the digits with which it has just one
};

// The likeliest first. The givens may clash. `effort` bounds each of many exact searches.
std::vector<Suspect> suspect_givens(const Clues& clues, std::uint64_t effort);

}  // namespace evo::sudoku
