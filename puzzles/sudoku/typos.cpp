// The puzzle that was meant has one solution, and most that are published need only easy techniques. So a given is
// suspect if another digit would make such a puzzle, and the more so the easier that is.
#include "puzzles/sudoku/typos.h"

#include <algorithm>

#include "puzzles/sudoku/exact.h"
#include "puzzles/sudoku/rating.h"

namespace evo::sudoku {

std::vector<Suspect> suspect_givens(const Clues& clues, std::uint64_t effort) {
  const auto verdict_with = [&](int cell, int digit) {
    Clues changed = clues;
    changed.givens[cell] = digit;
    return std::pair(clash_in(changed).empty() ? settle(changed, effort) : Verdict{}, changed);
  };
  std::vector<std::pair<double, Suspect>> ranked;
  for (int cell = 0; cell < clues.shape.cells(); ++cell) {
    if (clues.givens[cell] == 0 || verdict_with(cell, 0).first.solution.empty()) continue;
    auto& [likelihood, suspect] = ranked.emplace_back(0, Suspect{cell, {}});
    for (int digit = 1; digit <= clues.shape.size(); ++digit) {
      const auto [verdict, corrected] = verdict_with(cell, digit);
      if (verdict.unique() != true) continue;
      suspect.corrections.push_back(digit);
      likelihood += 1 / (1 + rate(corrected, verdict.solution).value);
    }
  }
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, Suspect>::first);
  std::vector<Suspect> suspects(ranked.size());
  std::ranges::transform(ranked, suspects.begin(), &std::pair<double, Suspect>::second);
  return suspects;
}

}  // namespace evo::sudoku
