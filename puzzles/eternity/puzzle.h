// Eternity II and its kin, as the driver sees them.
#pragma once

#include "puzzles/common/puzzle.h"
#include "puzzles/eternity/piece_set.h"

namespace evo::eternity {

const PuzzleKind& kind();

// `from` is a board from read_start(), or has no cells.
std::unique_ptr<Puzzle> make_puzzle(PieceSet set, Board from = {});

// Adds the fields that `solve` and `check` share.
void describe_board(const PieceSet& set, const Board& board, Json& fields);

}  // namespace evo::eternity
