// Eternity II and its kin, as the driver sees them.
#pragma once

#include "puzzles/eternity/methods.h"
#include "puzzles/eternity/piece_set.h"

namespace evo::eternity {

const PuzzleKind& kind();

// Throws InputError if the start's plans are unsound.
std::unique_ptr<Puzzle> make_puzzle(PieceSet set, Start start = {});

// The puzzle must be of this kind.
const PieceSet& set_of(const Puzzle& puzzle);

// Adds the fields that `solve` and `check` share.
void describe_board(const PieceSet& set, const Board& board, Json& fields);

}  // namespace evo::eternity
