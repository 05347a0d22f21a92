// Finding the size of the pieces in a shuffled picture.
#pragma once

#include <optional>

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

struct FoundSize {
  Size piece;  // strips span the picture
  bool sure;
};

// Nothing, if the picture shows no regular seams.
std::optional<FoundSize> find_piece_size(const Picture& picture);

// Columns and rows that share out the whole picture evenly, in whole pixels or not, if its seams clearly show
// them.
std::optional<Grid> find_even_grid(const Picture& picture);

}  // namespace evo::jigsaw
