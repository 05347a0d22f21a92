// A made-up picture, for tests and benchmarks that can read no file.
#pragma once

#include "puzzles/pictures/picture.h"

namespace evo::jigsaw {

// Coloured clouds, with detail at every scale. `grain` is the most that noise adds to a level out of 255; more of
// it makes a harder puzzle.
Picture clouds(Size size, std::uint64_t seed, int grain = 4);

}  // namespace evo::jigsaw
