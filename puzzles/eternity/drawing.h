// A board as it can be laid on a table: rows and columns numbered, each piece marked with the user's number and
// its turns, on gold for a clue, a red bar across each mismatch, and the score.
#pragma once

#include "puzzles/eternity/piece_set.h"

namespace evo::eternity {

Picture picture_of(const PieceSet& set, const Board& board);
std::string svg_of(const PieceSet& set, const Board& board);

// An HTML page to print: the picture on one sheet, and the numbers in larger type on another.
std::string page_of(const PieceSet& set, const Board& board);

}  // namespace evo::eternity
