// The colours are JPEG's, in whole numbers.
#include "puzzles/jigsaw/pixels.h"

namespace evo::jigsaw {

PixelView PixelView::flipped(int axis) const {
  PixelView view = *this;
  view.corner += (extent[axis] - 1) * steps[axis];
  view.steps[axis] = -steps[axis];
  return view;
}

PixelView PixelView::posed(Turning turning, std::uint32_t way) const {
  PixelView view = turning.mirrored(way) ? flipped(east) : *this;
  for (int quarter = 0; quarter < turning.quarters(way); ++quarter) view = view.transposed().flipped(east);
  return view;
}

Plane::Plane(const Tiles& tiles)
    : grid(tiles.grid), piece(tiles.piece_size()), pixels(std::size_t{1} * size().width * size().height) {
  const auto scaled = [](std::int64_t value, int thousandths) {
    return static_cast<std::int16_t>((value + 0x10100) * 16 * thousandths / 257'000 -
                                     256 * 16 * thousandths / 1000);
  };
  for (int cell = 0; cell < tiles.count(); ++cell) {
    const PixelView to = view(cell);
    for (int y = 0; y < piece.height; ++y) {
      for (int x = 0; x < piece.width; ++x) {
        const auto [red, green, blue] = tiles.pieces[cell].colour({x, y});
        const int luma = (299 * red + 587 * green + 114 * blue) / 1000;
        pixels[to.index(east, x, y)] = {
            {scaled(luma - 128 * 257, 1000), scaled(blue - luma, 564), scaled(red - luma, 713)}};
      }
    }
  }
}

PixelView Plane::view(int cell) const {
  const int width = size().width;
  return {cell / grid.columns * piece.height * width + cell % grid.columns * piece.width,
          {1, width},
          {piece.width, piece.height}};
}

}  // namespace evo::jigsaw
