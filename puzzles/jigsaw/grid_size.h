// Finding the grid of tiles that came loose.
#pragma once

#include <optional>

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

struct FoundGrid {
  Grid grid;
  std::optional<Grid> rival;  // another that fits about as well
};

// It allows for a tenth of the tiles to be missing, and works on that many CPU threads (0 is all).
FoundGrid find_grid(const Tiles& tiles, Turning turning, int threads);

}  // namespace evo::jigsaw
