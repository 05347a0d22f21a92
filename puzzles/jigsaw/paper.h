// Pages, and anything else that is printed on a plain ground.
#pragma once

#include <optional>

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

// From 0 to 255.
int grey_at(const Picture& picture, Point at);
double mean_grey(const Picture& piece);

// The grey of the ground, if most of the tiles are mostly that.
std::optional<int> paper_of(const Tiles& tiles);

// Options::margin_costs: the further in a side is bare paper, the more it costs in a seam. Empty if there is no
// paper.
std::vector<std::uint16_t> margin_costs(const Tiles& tiles, Turning turning);

}  // namespace evo::jigsaw
