// Depth-first search over pencil marks, for any size and for sums.
#include "puzzles/sudoku/exact.h"

#include <algorithm>
#include <bit>

#include "kernels/device/bits.h"
#include "puzzles/sudoku/marks.h"

namespace evo::sudoku {
namespace {

// An early wrong guess can cost a large grid millions of dead ends. So the search starts again after ever longer
// turns, and guesses first in the cells where guesses have failed.
class Backtracker {
 public:
  Backtracker(const Clues& clues, const Grid& known, std::uint32_t seed)
      : root_(clues), failures_(clues.givens.size(), 1), verdict_{known}, seed_(seed) {}

  Verdict run(std::uint64_t effort) {
    constexpr std::uint64_t first_turn = 100;
    for (std::uint64_t turn = first_turn; effort > 0 && !verdict_.settled(); turn += turn / 4) {
      dead_ends_left_ = std::min(turn, effort);
      effort -= dead_ends_left_;
      verdict_.exhausted = exhaust(root_);
    }
    return verdict_;
  }

 private:
  // False if the search was cut short.
  bool exhaust(Marks marks) {
    while (propagate(marks) && marks.open_cells() != 0) {
      if (dead_ends_left_ == 0) return false;
      const int cell = cell_to_guess(marks);
      const std::uint32_t digit = digit_to_guess(marks, cell);
      Marks guessed = marks;
      guessed.place(cell, digit);
      if (!exhaust(std::move(guessed))) return false;
      ++failures_[cell];
      marks.strike(cell, digit);
    }
    if (marks.broken()) {
      if (dead_ends_left_ > 0) --dead_ends_left_;
    } else if (verdict_.solution.empty()) {
      verdict_.solution = marks.grid();
    } else {
      verdict_.several = marks.grid() != verdict_.solution;
    }
    return !verdict_.several;
  }

  static bool propagate(Marks& marks) {
    while (!marks.broken() && (marks.sweep_singles() != 0 || marks.sweep(Technique::forced_by_sum) != 0 ||
                               marks.sweep(Technique::intersection) != 0)) {
    }
    return !marks.broken();
  }

  // The fewest candidates for its failures.
  [[nodiscard]] int cell_to_guess(const Marks& marks) const {
    int best = -1;
    std::uint64_t best_count = 0;
    for (int cell = 0; cell < std::ssize(failures_); ++cell) {
      if (marks.candidates(cell) == 0) continue;
      const std::uint64_t count = std::popcount(marks.candidates(cell)) - 1;
      if (best >= 0 && count * count * failures_[best] >= best_count * best_count * failures_[cell]) continue;
      best = cell;
      best_count = count;
    }
    return best;
  }

  std::uint32_t digit_to_guess(const Marks& marks, int cell) {
    std::uint32_t digits = marks.candidates(cell);
    const std::uint32_t known = verdict_.solution.empty() ? 0 : 1U << (verdict_.solution[cell] - 1);
    if ((digits & known) != 0) return known;
    for (auto skip = hash(seed_, guesses_++) % std::popcount(digits); skip > 0; --skip) digits &= digits - 1;
    return digits & -digits;
  }

  Marks root_;
  std::vector<std::uint64_t> failures_;
  Verdict verdict_;
  std::uint32_t seed_;
  std::uint32_t guesses_ = 0;
  std::uint64_t dead_ends_left_ = 0;
};

}  // namespace

std::uint64_t usual_effort(Shape shape) { return 10'000'000 / shape.cells(); }

Verdict settle_by_marks(const Clues& clues, std::uint64_t effort, const Grid& known, std::uint32_t seed) {
  return Backtracker(clues, known, seed).run(effort);
}

// The search by bands never restarts, so a nearly empty grid with no solution can defeat it.
Verdict settle(const Clues& clues, std::uint64_t effort, const Grid& known, std::uint32_t seed) {
  if (clues.shape == Shape{} && !clues.frame) {
    if (Verdict verdict = settle_by_bands(clues.givens, effort); verdict.settled()) return verdict;
  }
  return settle_by_marks(clues, effort, known, seed);
}

}  // namespace evo::sudoku
