// The record method's quota: three colours whose sides must be used up early.
#pragma once

#include "kernels/eternity/instance.h"

namespace evo::eternity {

// A colour of the frame and two others, which together lie on the fewest pieces.
std::vector<Colour> quota_colours(const Instance& instance);

// By depth, as far as the quota lasts: how many of their sides must be placed once that cell is filled. It is
// Blackwood's curve, stretched to the board and times `share`.
std::vector<int> quota_floors(const Instance& instance, const std::vector<Colour>& colours, double share);

}  // namespace evo::eternity
