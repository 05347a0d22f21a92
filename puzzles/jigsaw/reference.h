// Placing tiles by a picture of the answer.
#pragma once

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

// The reference may be of any size, recompressed, or lighter or darker. Gives the pins that it leaves in no doubt,
// after those that there are already; the seams settle the rest. It adds none if the reference looks like another
// picture.
std::vector<Pin> pins_from(const Picture& reference, const Tiles& tiles, Turning turning, std::vector<Pin> pins);

}  // namespace evo::jigsaw
