// Making solvable puzzles like Eternity II, of any size.
#pragma once

#include "kernels/eternity/instance.h"

namespace evo::eternity {

// Frame colours join two pieces of the frame, and inner colours any other two.
struct Palette {
  int frame = 0;
  int inner = 0;

  bool operator==(const Palette&) const = default;
};

// The counts at which a puzzle is hardest, because about one solution is to be expected: 5 and 17 for 16x16.
Palette hardest_palette(int width, int height);

struct Generated {
  Instance instance;  // with no clues
  Board solution;
};

// Each colour is as common as the others of its kind. No two pieces are alike, and none looks the same when
// turned, unless the colours are too few for that. The pieces' order and turns say nothing of the solution.
Generated generate(int width, int height, std::uint64_t seed, Palette palette);
Generated generate(int width, int height, std::uint64_t seed);

}  // namespace evo::eternity
