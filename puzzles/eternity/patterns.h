// What each colour looks like. The first 22 differ in shape or in lightness as well as in hue, so that they can be
// told apart in black and white too.
#pragma once

#include "kernels/eternity/instance.h"
#include "puzzles/pictures/picture.h"

namespace evo::eternity {

// From a piece's centre to its side.
inline constexpr int half_piece = 35;

// The convex shapes of a north side, about the piece's centre, in the order in which they are painted. None is
// red.
std::vector<Scene::Shape> pattern_of(Colour colour);

}  // namespace evo::eternity
