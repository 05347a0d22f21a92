// N queens: a small puzzle on which to test and time the engine.
#pragma once

#include "kernels/evolution/ga_search.h"
#include "puzzles/common/puzzle.h"

namespace queens {

// A genome is each row's column, and its cost is the number of pairs that attack each other.
template <evo::Backend>
std::unique_ptr<evo::GaSearch> make_search(evo::Device& device, int size, const evo::GaOptions& options);

std::unique_ptr<evo::Puzzle> make_puzzle(int size);
const evo::PuzzleKind& kind();

}  // namespace queens
