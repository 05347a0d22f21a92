// Finding the grid of tiles that came loose.
#pragma once

#include <optional>

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

struct FoundGrid {
  Grid grid;
  std::optional<Grid> rival;  // another that fits about as well
};

// One that holds the tiles, for the work that comes before theirs is known: a strip if they are strips.
Grid provisional_grid(const Tiles& tiles);

// From the spots of the largest patch. It allows for a tenth of the tiles to be missing.
FoundGrid find_grid(const Tiles& tiles, Turning turning, const std::vector<Point>& patch);

// The one whose shape is most like that of the picture.
Grid grid_like(const Tiles& tiles, Size picture);

}  // namespace evo::jigsaw
