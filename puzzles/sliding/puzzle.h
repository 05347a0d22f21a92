// One sliding-tile board, as the driver sees it.
#pragma once

#include "kernels/sliding/patterns.h"
#include "puzzles/common/puzzle.h"

namespace evo::sliding {

const PuzzleKind& kind();

// `start` must be able to reach `goal`. Puzzles that are given the same `shared` keep their pattern databases
// there, and build them once for as long as the goal and the settings stay; it must not outlive the device.
std::unique_ptr<Puzzle> make_puzzle(Board start, Board goal, std::shared_ptr<Patterns>* shared = nullptr);

// A path, as U, D, L and R. Throws BrokenRule.
std::string letters_of(const Elite& elite);

// The fields of a board that has no answer to give.
void describe_unanswered(const std::string& status, const Board& goal, Json& fields);

}  // namespace evo::sliding
