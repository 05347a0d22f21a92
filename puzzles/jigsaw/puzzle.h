// The jigsaw, for the driver.
#pragma once

#include <optional>

#include "puzzles/jigsaw/key.h"

namespace evo::jigsaw {

const PuzzleKind& kind();

// With a key, which must be of the same grid, results carry their accuracy.
std::unique_ptr<Puzzle> make_puzzle(Tiles tiles, std::optional<Key> key = {});

}  // namespace evo::jigsaw
