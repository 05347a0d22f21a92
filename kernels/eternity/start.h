// What a search starts from: a first complete board, and the part of the user's own that openings can keep.
#pragma once

#include "kernels/eternity/position.h"
#include "kernels/eternity/route.h"
#include "kernels/evolution/search.h"

namespace evo::eternity {

// Fills each empty cell in turn with the piece that makes the fewest mismatches.
Elite fill_greedily(const Instance& instance, Board board);

// The board's pieces along the route, as far as the first empty cell or mismatch.
std::vector<Placement> clean_prefix(const Instance& instance, const Route& route, const Board& board);

// Sets the used pieces and the frontier of a position that is all zeros, for these first pieces of the route.
void lay_prefix(const Instance& instance, const Route& route, const std::vector<Placement>& prefix,
                Position position);

// Each mismatch accounts for two sides, so with a frame, colours on an odd number of sides force some.
Cost least_by_parity(const Instance& instance, Cost at_least);

}  // namespace evo::eternity
