// Evolving a rater, as a puzzle for the driver.
#pragma once

#include "puzzles/common/puzzle.h"
#include "puzzles/frame/model.h"

namespace evo::frame {

struct Rated {
  sudoku::Clues clues;
  double rating = 0;
};

inline constexpr std::size_t fewest_examples = 6;
inline constexpr std::size_t most_examples = 100'000;

const PuzzleKind& rater_kind();

// Every third puzzle is held out: the device never sees it.
std::unique_ptr<Puzzle> make_training(std::vector<Rated> puzzles);

}  // namespace evo::frame
