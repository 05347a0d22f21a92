// From a random full grid, givens are taken away for as long as the puzzle stays unique and within its level.
#include "puzzles/sudoku/generate.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "kernels/device/random.h"
#include "puzzles/common/errors.h"
#include "puzzles/sudoku/exact.h"

namespace evo::sudoku {
namespace {

std::vector<int> shuffled_numbers(int count, Random& random) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  shuffle(numbers.data(), count, random);
  return numbers;
}

Grid random_solution(Shape shape, Random& random) {
  const Clues empty{shape, Grid(shape.cells())};
  Grid solution;
  while (solution.empty()) solution = settle_by_marks(empty, usual_effort(shape), {}, random.word()).solution;
  return solution;
}

// Whether a puzzle that was within its level still is, without these cells. If the techniques find them again,
// they find the rest as before. A proof by search is kept short, or large grids would take hours.
bool can_spare(const Clues& clues, const Grid& solution, Level level, int cell, int twin) {
  if (level < level_of_trials(clues))
    return deduces(clues, level, cell) && (twin == cell || deduces(clues, level, twin));
  const std::uint64_t effort = clues.shape.size() <= 9 ? 1000 : 20;
  return settle(clues, effort, solution).unique() == true;
}

// Readers expect the first two levels to have more givens than they strictly need: on 9×9, 36 and 30.
int fewest_givens(const Order& order) {
  if (order.sums || !order.level || order.level > Level::medium) return 0;
  return order.shape.cells() * (order.level == Level::easy ? 36 : 30) / 81;
}

Clues dig(Clues clues, const Grid& solution, const Order& order, Random& random) {
  const int cells = order.shape.cells();
  clues.givens = solution;
  for (const int cell : shuffled_numbers(order.symmetric ? (cells + 1) / 2 : cells, random)) {
    if (cells - std::ranges::count(clues.givens, 0) <= fewest_givens(order)) break;
    const int twin = order.symmetric ? cells - 1 - cell : cell;
    clues.givens[cell] = clues.givens[twin] = 0;
    if (can_spare(clues, solution, order.level.value_or(Level::extreme), cell, twin)) continue;
    clues.givens[cell] = solution[cell];
    clues.givens[twin] = solution[twin];
  }
  return clues;
}

// A whole frame has no givens, so a grid is of no use unless its sums settle it.
std::optional<Clues> clues_for(const Grid& solution, const Order& order, Random& random) {
  Clues clues{order.shape, Grid(solution.size())};
  if (order.sums) {
    clues.frame = frame_of(solution);
    const std::vector<int> places = shuffled_numbers(36, random);
    for (const int place : std::span(places).subspan(*order.sums)) clues.frame->sums[place] = 0;
  }
  if (order.sums != 36) return dig(clues, solution, order, random);
  return settle(clues, usual_effort(order.shape), solution).unique() == true ? std::optional(clues) : std::nullopt;
}

}  // namespace

Made generate(const Order& order, std::uint64_t seed, std::uint32_t number) {
  const int tries = std::max(200'000 / order.shape.cells() / (order.shape.size() > 9 ? 16 : 1), 20);
  Random random({.seed = seed, .individual = number});
  for (int tried = 0; tried < tries; ++tried) {
    const Grid solution = random_solution(order.shape, random);
    const std::optional<Clues> clues = clues_for(solution, order, random);
    if (!clues) continue;
    const Rating rating = rate(*clues, solution);
    if (rating.level == order.level.value_or(rating.level)) return {*clues, solution, rating};
  }
  throw InputError(fmt::format("--level: {} tries made no {} puzzle of side {}; choose another level or size",
                               tries, level_names[static_cast<int>(order.level.value_or(Level::easy))],
                               order.shape.size()));
}

}  // namespace evo::sudoku
