// What a user knows of the answer: pieces in their cells, and seams that are wrong.
#pragma once

#include "puzzles/common/text.h"
#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

struct Hints {
  std::vector<Pin> pins;
  std::vector<std::uint64_t> forbidden;  // seam keys, sorted
};

// Lines of `pin TILE ROW COLUMN [TURNS]` and `forbid TILE TILE [SIDE]`. Throws InputError.
Hints read_hints(const Text& text, const Tiles& tiles, Turning turning);

}  // namespace evo::jigsaw
