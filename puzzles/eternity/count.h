// Counting an edge-matching puzzle's solutions, as the driver sees it. The score is their number.
#pragma once

#include "puzzles/common/puzzle.h"
#include "puzzles/eternity/piece_set.h"

namespace evo::eternity {

const PuzzleKind& count_kind();

// Throws InputError if turned copies of a board cannot be told from it.
std::unique_ptr<Puzzle> make_count(PieceSet set);

}  // namespace evo::eternity
