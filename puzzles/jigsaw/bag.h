// Telling apart the tiles of several pictures.
#pragma once

#include "puzzles/jigsaw/patches.h"

namespace evo::jigsaw {

struct Heap {
  std::vector<int> pieces;   // in their order
  std::vector<Point> patch;  // the spots of its largest
};

// One for each picture, by their first pieces. With 0 `pictures`, their number is found. There are fewer if the
// tiles do not make so many patches.
std::vector<Heap> separate(const Matches& matches, int pictures);

}  // namespace evo::jigsaw
