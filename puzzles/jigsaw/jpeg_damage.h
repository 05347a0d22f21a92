// What JPEG does to a picture: recognising it, and doing the same again.
#pragma once

#include "puzzles/jigsaw/pixels.h"

namespace evo::jigsaw {

inline constexpr int jpeg_block = 8;  // of luma; those of chroma cover twice as many pixels

// The quality at which the plane was compressed as a whole, from 30 to 96; or 0 if it shows no sign of that.
int jpeg_quality(const Plane& plane);

// As if saved at that quality, with halved chroma, and read again. A block starts at `origin`.
void compress(Plane& plane, int quality, Point origin);

}  // namespace evo::jigsaw
