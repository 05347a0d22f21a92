// Picture files by way of Python's Pillow, so that the package needs no OpenCV.
#pragma once

#include "puzzles/pictures/codec.h"

namespace evo::python {

// Its functions take the GIL, and call those of evopuzzle._pictures. It reads no archives.
const Codec& pillow_codec();

}  // namespace evo::python
