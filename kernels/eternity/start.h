// What a search starts from: a first complete board, and the part of the user's own that openings can keep.
#pragma once

#include "kernels/eternity/route.h"
#include "kernels/evolution/search.h"

namespace evo::eternity {

// Fills each empty cell in turn with the piece that makes the fewest mismatches.
Elite fill_greedily(const Instance& instance, Board board);

// The board's pieces along the route, as far as the first empty cell or mismatch.
std::vector<Placement> clean_prefix(const Instance& instance, const Route& route, const Board& board);

}  // namespace evo::eternity
