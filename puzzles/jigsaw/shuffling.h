// Making a puzzle of a picture, with the kinds of damage that papers use.
#pragma once

#include "puzzles/jigsaw/key.h"

namespace evo::jigsaw {

struct Damage {
  bool rotate = false;
  bool mirror = false;
  int erode = 0;       // pixels lost on every side of a piece
  double noise = 0;    // the deviation of each colour of each pixel, in levels of 255
  double missing = 0;  // the share of the pieces that is lost
};

struct Shuffled {
  Tiles tiles;
  Key key;
};

// The margins are left out. Throws InputError if the damage leaves no puzzle.
Shuffled shuffle(const Tiles& picture, std::uint64_t seed, const Damage& damage = {});

// The pieces in the order of their numbers, with white lines so thick between and round them.
Picture lay_out(const Tiles& tiles, int gutter);

}  // namespace evo::jigsaw
