// Rating a puzzle by solving it as a person would, always with the easiest technique that shows something.
#pragma once

#include "puzzles/sudoku/marks.h"

namespace evo::sudoku {

// By the hardest technique that is needed.
enum class Level : std::uint8_t { easy, medium, hard, expert, extreme };
inline constexpr std::array level_names{"easy", "medium", "hard", "expert", "extreme"};

inline constexpr std::array technique_names{
    "box single", "line single", "naked single", "partition", "forced by a sum", "intersection", "subset",
    "fish",       "wing",        "trial",        "guess"};

struct Rating {
  double value = 0;  // higher is harder
  Level level = Level::easy;
  std::array<int, technique_names.size()> sweeps{};  // of each technique
};

struct Sweep {
  Technique technique;
  int length = 1;  // of a trial, in sweeps of singles
};

// For both, the puzzle must have this solution and no other. The first applies one technique to the marks.
Sweep next_sweep(Marks& marks, const Grid& solution);
Rating rate(const Clues& clues, const Grid& solution);

Level level_of_trials(const Clues& clues);

// Whether the techniques up to a level below that of trials find a cell's digit.
bool deduces(const Clues& clues, Level level, int cell);

}  // namespace evo::sudoku
