// A picture cut into pieces, and put together in another order.
#pragma once

#include <span>
#include <vector>

#include "kernels/jigsaw/jigsaw.h"
#include "puzzles/pictures/picture.h"

namespace evo::jigsaw {

// For each cell, row by row, the piece that lies there.
using Order = std::vector<Piece>;

struct Tiles {
  static constexpr int smallest_side = 2;  // a border and its gradient
  static constexpr int largest_side = 4096;

  Grid grid;
  std::vector<Picture> pieces;  // all of one size and format

  [[nodiscard]] Size piece_size() const { return pieces.front().size; }
};

// The grid of whole pieces in a picture. Throws InputError, starting with `name`, if they make no puzzle.
Grid grid_of(Size picture, Size piece, const std::string& name);

// The whole pieces, from the top left. Throws as grid_of() does.
Tiles cut(const Picture& picture, Size piece, const std::string& name);

Picture assemble(const Tiles& tiles, std::span<const Piece> order);

Order input_order(int pieces);
Order random_order(int pieces, std::uint64_t seed);
bool is_order(std::span<const Piece> order, int pieces);

// The lines of pixels that the search needs.
Borders borders_of(const Tiles& tiles);

}  // namespace evo::jigsaw
