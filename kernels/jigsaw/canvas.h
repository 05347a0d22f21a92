// The geometry of a genome, and of the canvas on which a child grows.
//
// A genome is the grid with a margin of empty cells, so that every piece has four neighbours to look up:
//
//     . . . .
//     a b c .      a row is `stride` cells; its last is also the west margin of the next
//     d e f .
//     . . . .
//
// A child may grow in any direction from its first piece. Its canvas is therefore the same rows, less the first,
// closed into a ring: wherever the patch lies on it, a margin keeps it from meeting itself.
#pragma once

#include "kernels/jigsaw/jigsaw.h"

namespace evo::jigsaw {

struct Layout {
  Grid grid;
  int stride = 0;
  int ring = 0;  // cells of the canvas
  SmallDivisor by_stride;

  explicit Layout(Grid size)
      : grid(size), stride(size.columns + 1), ring(stride * (size.rows + 1)), by_stride(stride) {}

  [[nodiscard]] EVO_BOTH int genes() const { return stride + ring; }

  [[nodiscard]] EVO_BOTH int step(int side) const {
    const int forward = axis_of(side) == 0 ? 1 : stride;
    return side < west ? forward : -forward;
  }

  // For a cell less than one turn past the ring's end.
  [[nodiscard]] EVO_BOTH int wrap(int cell) const {
    const auto place = static_cast<std::uint32_t>(cell);
    return static_cast<int>(smaller(place, place - ring));
  }

  [[nodiscard]] EVO_BOTH int beside(int cell, int side) const {
    return wrap(cell + (step(side) + (side < west ? 0 : ring)));
  }
};

// The bounding box of the patch.
class Frame {
 public:
  // Where a cell that touches the patch lies.
  struct Spot {
    int x, y;
  };

  // Round a first piece on cell 0; or the whole grid, which then cannot float.
  EVO_BOTH explicit Frame(Grid size = {1, 1}) : width_(size.columns), height_(size.rows) {}

  [[nodiscard]] EVO_BOTH int origin() const { return origin_; }
  [[nodiscard]] EVO_BOTH Grid size() const { return {width_, height_}; }

  [[nodiscard]] EVO_BOTH Spot spot(const Layout& layout, int cell) const {
    const auto from_origin = static_cast<std::uint32_t>(cell - origin_);
    const std::uint32_t place = smaller(from_origin, from_origin + layout.ring);
    const auto y = static_cast<int>(layout.by_stride.quotient(place));
    return {static_cast<int>(place) - y * layout.stride, y};
  }

  [[nodiscard]] EVO_BOTH bool contains(Spot spot) const { return spot.x < width_ && spot.y < height_; }

  // Whether the frame, stretched to the spot, would still fit the grid.
  [[nodiscard]] EVO_BOTH bool allows(const Layout& layout, Spot spot) const {
    return spot.x >= width_ ? width_ < layout.grid.columns : spot.y < height_ || height_ < layout.grid.rows;
  }

  // For a spot that the frame does not contain.
  [[nodiscard]] EVO_BOTH int side_of(Spot spot) const {
    if (spot.x >= width_) return spot.x > width_ ? west : east;
    return spot.y > height_ ? north : south;
  }

  EVO_BOTH void stretch(const Layout& layout, int side) {
    if (side >= west) origin_ = layout.beside(origin_, side);
    width_ += 1 - axis_of(side);
    height_ += axis_of(side);
  }

  EVO_BOTH void stretch_to(const Layout& layout, Spot spot) {
    if (!contains(spot)) stretch(layout, side_of(spot));
  }

 private:
  int origin_ = 0;  // the north-west cell
  int width_;
  int height_;
};

}  // namespace evo::jigsaw
