// Finding the size of the pieces in a shuffled picture.
#pragma once

#include <optional>

#include "puzzles/pictures/picture.h"

namespace evo::jigsaw {

struct FoundSize {
  Size piece;  // strips span the picture
  bool sure;
};

// Nothing, if the picture shows no regular seams.
std::optional<FoundSize> find_piece_size(const Picture& picture);

}  // namespace evo::jigsaw
