// A board as a picture: the user's piece numbers, on gold for a clue, and a red bar across each mismatch.
#pragma once

#include "puzzles/eternity/piece_set.h"

namespace evo::eternity {

Picture picture_of(const PieceSet& set, const Board& board);
std::string svg_of(const PieceSet& set, const Board& board);

}  // namespace evo::eternity
