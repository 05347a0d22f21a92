// What each technique sees in a grid.
#pragma once

#include "puzzles/sudoku/marks.h"

namespace evo::sudoku {

// One instance of a technique that strikes out candidates. Sets of digits, places and lines are bits from 0.
struct Pattern {
  enum class Kind : std::uint8_t {
    partition,       // the `cells` of a third add up to `sum`
    forced_inside,   // they must also hold the `digits`, which their line or box has nowhere else
    forced_outside,  // they hold the `digits` however they make it
    intersection,    // in `unit`, the `digits` lie only where it meets `other_unit`
    naked_subset,    // the `places` of `unit` have only the `digits`
    hidden_subset,   // in `unit`, the `digits` have only those `places`
    fish,            // in the `lines`, which are rows if `unit` is 0, a digit has only those `places`
    wing,            // one of the `cells`, which are a pivot and its pincers, has a digit
  };

  Kind kind;
  int unit = 0, other_unit = 0, sum = 0;
  std::uint32_t digits = 0, places = 0, lines = 0;
  std::array<int, 3> cells{};

  bool operator==(const Pattern&) const = default;
};

struct Strike {
  Pattern pattern;
  int cell;
  std::uint32_t digits;  // which need not be candidates
};

// Digits for each cell: to be placed if singles found them, and else to be struck out.
struct Finds {
  explicit Finds(int cells) { std::fill_n(digits.begin(), cells, 0); }

  void strike(int cell, std::uint32_t struck, const Pattern& pattern) {
    digits[cell] |= struck;
    if (reasons != nullptr) reasons->push_back({pattern, cell, struck});
  }

  std::array<std::uint32_t, Shape::largest * Shape::largest> digits;
  bool contradiction = false;
  std::vector<Strike>* reasons = nullptr;  // if they are wanted
};

// Adds to `finds`.
void look_for(Technique technique, const Marks& marks, Finds& finds);

// The sets of three different digits that have a sum.
std::span<const std::uint32_t> partitions_of(int sum);

}  // namespace evo::sudoku
