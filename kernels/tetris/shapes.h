// The pieces' orientations and placements, as tables for the kernels.
#pragma once

#include "kernels/tetris/game.h"

namespace evo::tetris {

// A piece in one orientation. As on the board, a word has the top row in bit 0.
struct alignas(16) Shape {
  static constexpr int side = 4;
  static constexpr std::int32_t no_column = 0x7FFF7FFF;  // deeper than any floor, in 16 bits or in 32

  std::array<std::int32_t, side> cells;   // by column; 0 past its width
  std::array<std::int32_t, side> reach;   // rows from its top to the bottom of each column
  std::array<std::int32_t, side> absent;  // no_column past its width, and else 0
  std::array<std::int32_t, 2> surplus;    // the binary digits of each row's cells less one
  std::int32_t width;
  std::int32_t height;
};

struct Shapes {
  static constexpr int count = 19;
  static constexpr int placements = 162;
  static constexpr int padded = placements + 32;  // a vector or a warp may read past a piece's last

  std::array<Shape, count> shapes;
  std::array<std::int32_t, piece_count + 1> first_shape;

  // The same again for lanes that each try another placement, in the order in which ties are settled.
  using ByPlacement = std::array<std::int32_t, padded>;
  std::array<ByPlacement, width> cells;  // by the board's column
  std::array<ByPlacement, width> reach;
  std::array<ByPlacement, 2> surplus;
  ByPlacement height;
  std::array<std::int32_t, piece_count + 1> first_placement;
};

Shapes make_shapes();

}  // namespace evo::tetris
