// Boards that are copies or near-copies of each other. A search finds them in thousands, since the boards of one
// round share most of their rows.
#pragma once

#include "puzzles/eternity/reading.h"

namespace evo::eternity {

// Whether the same piece stands the same way in at least half of the cells.
bool are_near_copies(const Board& one, const Board& other);

struct PooledBoard : BoardReader::Read {
  int score;
  int family;  // from 1, in the order of their best boards
  bool is_best_of_family;
};

// Best first, and each only once, however it is turned as a whole. A board joins the first family of whose best it
// is a near-copy, in any of those turns.
std::vector<PooledBoard> pool_boards(std::vector<BoardReader::Read> boards);

}  // namespace evo::eternity
