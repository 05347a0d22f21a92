// Tiles as one plane of luma and chroma, and views of its parts.
#pragma once

#include <array>
#include <vector>

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

// A rectangle of a plane, which may be flipped or turned. Its arrays are by axis.
struct PixelView {
  int corner;
  std::array<int, 2> steps;
  std::array<int, 2> extent;

  [[nodiscard]] int index(int axis, int line, int place) const {
    return corner + line * steps[axis] + place * steps[1 - axis];
  }

  [[nodiscard]] PixelView flipped(int axis) const;
  [[nodiscard]] PixelView transposed() const { return {corner, {steps[1], steps[0]}, {extent[1], extent[0]}}; }
  [[nodiscard]] PixelView posed(Turning turning, std::uint32_t way) const;
};

// The pieces lie as they were given, row by row.
struct Plane {
  Grid grid;
  Size piece;
  std::vector<Pixel> pixels;

  explicit Plane(const Tiles& tiles);

  [[nodiscard]] Size size() const { return {grid.columns * piece.width, grid.rows * piece.height}; }
  [[nodiscard]] PixelView view(int cell) const;
};

}  // namespace evo::jigsaw
