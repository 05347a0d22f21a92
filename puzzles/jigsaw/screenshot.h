// Finding the tiles of a picture that has gutters or a frame, or that was resized after it was shuffled.
#pragma once

#include <optional>

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

// Where the tiles lie.
struct Lattice {
  std::vector<int> lefts, tops;
  Size piece;
  Size whole{};       // as Tiles has it
  std::string found;  // what there was, in words

  [[nodiscard]] Grid grid() const { return {static_cast<int>(lefts.size()), static_cast<int>(tops.size())}; }
};

// These give nothing for a picture that has none. The second takes a pass over all the pixels, or two.
std::optional<Lattice> find_gutters(const Picture& picture);
std::optional<Lattice> find_frame_or_resizing(const Picture& picture);

// Throws InputError, starting with `name`, unless such pieces make a puzzle.
Tiles cut(const Picture& picture, const Lattice& lattice, const std::string& name);

}  // namespace evo::jigsaw
