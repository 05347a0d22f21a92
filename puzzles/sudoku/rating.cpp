// The order and the weights of the techniques.
#include "puzzles/sudoku/rating.h"

#include <bit>
#include <cmath>

namespace evo::sudoku {
namespace {

struct Difficulty {
  Level level;
  int weight;
};

struct Difficulties {
  Difficulty plain, framed;
};

// By technique. A frame has no givens to scan, so its singles are all alike.
constexpr std::array<Difficulties, technique_names.size()> difficulties{{
    {{Level::easy, 1}, {Level::easy, 1}},
    {{Level::medium, 3}, {Level::easy, 1}},
    {{Level::medium, 6}, {Level::easy, 1}},
    {{Level::medium, 0}, {Level::easy, 2}},
    {{Level::medium, 0}, {Level::medium, 5}},
    {{Level::hard, 12}, {Level::hard, 10}},
    {{Level::hard, 16}, {Level::hard, 25}},
    {{Level::expert, 20}, {Level::hard, 40}},
    {{Level::expert, 20}, {Level::hard, 40}},
    {{Level::extreme, 3}, {Level::expert, 100}},
    {{Level::extreme, 5000}, {Level::extreme, 250}},
}};

Difficulty difficulty_of(Technique technique, const Marks& marks) {
  const Difficulties& both = difficulties[static_cast<int>(technique)];
  return marks.thirds() ? both.framed : both.plain;
}

std::optional<Sweep> deduce(Marks& marks, Level hardest) {
  for (int number = 0; number < static_cast<int>(Technique::trial); ++number) {
    const auto technique = static_cast<Technique>(number);
    if (difficulty_of(technique, marks).level > hardest) break;
    if (marks.sweep(technique) != 0) return Sweep{technique};
  }
  return std::nullopt;
}

// The sweeps that lead from a candidate to a contradiction, if there are no more than `most`.
std::optional<int> refute(Marks marks, int cell, std::uint32_t digit, int most) {
  marks.place(cell, digit);
  for (int length = 1; length <= most; ++length) {
    const bool changed = marks.sweep_singles() != 0 || marks.sweep(Technique::partition) != 0;
    if (marks.broken()) return length;
    if (!changed) break;
  }
  return std::nullopt;
}

// Strikes out the candidates that are soonest refuted, among the cells that have `width` of them.
std::optional<Sweep> try_candidates(Marks& marks, const Grid& solution, int width) {
  std::vector<std::pair<int, std::uint32_t>> soonest;
  int shortest = marks.layout().shape.cells();
  for (int cell = 0; cell < std::ssize(solution); ++cell) {
    if (std::popcount(marks.candidates(cell)) != width) continue;
    for (std::uint32_t wrong = marks.candidates(cell) ^ 1U << (solution[cell] - 1); wrong != 0;
         wrong &= wrong - 1) {
      const std::optional<int> length = refute(marks, cell, wrong & -wrong, shortest);
      if (!length) continue;
      if (*length < shortest) soonest.clear();
      shortest = *length;
      soonest.emplace_back(cell, wrong & -wrong);
    }
  }
  if (soonest.empty()) return std::nullopt;
  for (const auto& [cell, digit] : soonest) marks.strike(cell, digit);
  return Sweep{Technique::trial, shortest};
}

}  // namespace

Sweep next_sweep(Marks& marks, const Grid& solution) {
  if (const auto step = deduce(marks, Level::extreme)) return *step;
  constexpr int widest_trial = 4;
  for (int width = 2; width <= widest_trial; ++width) {
    if (const auto step = try_candidates(marks, solution, width)) return *step;
  }
  const auto choices = [&](int cell) { return static_cast<unsigned>(std::popcount(marks.candidates(cell)) - 1); };
  int narrowest = 0;
  for (int cell = 1; cell < std::ssize(solution); ++cell) {
    if (choices(cell) < choices(narrowest)) narrowest = cell;
  }
  marks.place(narrowest, 1U << (solution[narrowest] - 1));
  return {Technique::guess};
}

Rating rate(const Clues& clues, const Grid& solution) {
  Rating rating;
  for (Marks marks(clues); marks.open_cells() != 0;) {
    const double open = static_cast<double>(marks.open_cells()) / clues.shape.cells();
    const Sweep step = next_sweep(marks, solution);
    const auto [level, weight] = difficulty_of(step.technique, marks);
    // A plain puzzle's step takes the longer to spot, the more cells are open.
    rating.value += clues.frame ? weight : weight * open * step.length * step.length * step.length;
    rating.level = std::max(rating.level, level);
    ++rating.sweeps[static_cast<int>(step.technique)];
  }
  rating.value = std::round(rating.value * 100) / 100;
  return rating;
}

Level level_of_trials(const Clues& clues) {
  const Difficulties& both = difficulties[static_cast<int>(Technique::trial)];
  return (clues.frame ? both.framed : both.plain).level;
}

bool deduces(const Clues& clues, Level level, int cell) {
  Marks marks(clues);
  while (marks.grid()[cell] == 0 && deduce(marks, level)) {
  }
  return marks.grid()[cell] != 0;
}

}  // namespace evo::sudoku
