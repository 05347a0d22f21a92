// Exhaustive search on the host, which settles what a GA cannot: that there is no solution, or no other.
#pragma once

#include "puzzles/sudoku/rules.h"

namespace evo::sudoku {

struct Verdict {
  Grid solution{};         // the first that was found; empty if none was
  bool several = false;    // another was found
  bool exhausted = false;  // the search ran out of grids to try

  [[nodiscard]] bool impossible() const { return exhausted && solution.empty(); }
  [[nodiscard]] bool settled() const { return exhausted || several; }
  [[nodiscard]] std::optional<bool> unique() const {
    return settled() && !solution.empty() ? std::optional(!several) : std::nullopt;
  }
};

// A search's effort is the dead ends that it may meet. This many take a few seconds.
std::uint64_t usual_effort(Shape shape);

// `known` is a solution, if one is known: others are soonest found near it. `seed` orders the guesses.
Verdict settle(const Clues& clues, std::uint64_t effort, const Grid& known = {}, std::uint32_t seed = 0);

// The two searches behind settle(). The first is for plain 9×9 puzzles only, on which it is many times faster.
Verdict settle_by_bands(const Grid& givens, std::uint64_t effort);
Verdict settle_by_marks(const Clues& clues, std::uint64_t effort, const Grid& known = {}, std::uint32_t seed = 0);

}  // namespace evo::sudoku
