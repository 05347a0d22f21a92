// Cutting and assembling.
#include "puzzles/jigsaw/tiles.h"

#include <fmt/format.h>

#include <algorithm>

#include "puzzles/common/errors.h"

namespace evo::jigsaw {

Arrangement Arrangement::turned(int quarters) const {
  if (quarters % 4 == 0) return *this;
  Arrangement next{{grid.rows, grid.columns}, {}};
  for (int column = 0; column < grid.columns; ++column) {
    for (int row = grid.rows - 1; row >= 0; --row) {
      const Placed placed = cells[row * grid.columns + column];
      next.cells.push_back(placed.piece == Placed::hole ? placed : Placed{placed.piece, (placed.turns + 1) % 4});
    }
  }
  return next.turned(quarters - 1);
}

void check_shape(Grid grid, Size piece, const std::string& name) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(fmt::format("{}: {}x{} pieces of {}x{} pixels make no puzzle: {}", name, grid.columns,
                                  grid.rows, piece.width, piece.height, cause));
  };
  if (std::min(piece.width, piece.height) < Tiles::smallest_side ||
      std::max(piece.width, piece.height) > Tiles::largest_side) {
    throw refuse(fmt::format("a piece's sides are from {} to {}", Tiles::smallest_side, Tiles::largest_side));
  }
  if (!grid.fits()) {
    throw refuse(fmt::format("the limit is {} pieces, or about 20000 in a strip", Grid::most_pieces));
  }
  if (grid.columns < 1 || grid.cells() < 2) throw refuse("it needs at least two");
}

Tiles cut(const Picture& picture, Size piece, const std::string& name) {
  const auto [width, height] = picture.size;
  const Grid grid{width / std::max(piece.width, 1), height / std::max(piece.height, 1)};
  check_shape(grid, piece, name);
  Tiles tiles{grid, {}};
  const Point end{grid.columns * piece.width, grid.rows * piece.height};
  for (int y = 0; y < end.y; y += piece.height) {
    for (int x = 0; x < end.x; x += piece.width) tiles.pieces.push_back(picture.crop({x, y}, piece));
  }
  if (end.x < width) tiles.right_margin = picture.crop({end.x, 0}, {width - end.x, end.y});
  if (end.y < height) tiles.bottom_margin = picture.crop({0, end.y}, {width, height - end.y});
  return tiles;
}

Picture assemble(const Tiles& tiles, const Arrangement& arrangement) {
  const Point end{tiles.grid.columns * tiles.piece_size().width, tiles.grid.rows * tiles.piece_size().height};
  Picture picture =
      Picture::blank({end.x + tiles.margin().width, end.y + tiles.margin().height}, tiles.pieces.front().format);
  for (int cell = 0; cell < tiles.grid.cells(); ++cell) {
    const auto [piece, turns] = arrangement.cells[cell];
    if (piece != Placed::hole) picture.paste(tiles.pieces[piece].turned(turns), tiles.corner_of(cell));
  }
  picture.paste(tiles.right_margin, {end.x, 0});
  picture.paste(tiles.bottom_margin, {0, end.y});
  return picture;
}

Arrangement as_given(const Tiles& tiles) {
  Arrangement arrangement{tiles.grid, std::vector<Placed>(tiles.grid.cells())};
  for (int piece = 0; piece < tiles.count(); ++piece) arrangement.cells[piece].piece = piece;
  return arrangement;
}

Arrangement arrangement_of(const Tiles& tiles, Turning turning, std::span<const Pose> poses) {
  Arrangement arrangement{tiles.grid, {}};
  for (const Pose pose : poses) {
    const auto piece = static_cast<int>(turning.piece(pose));
    arrangement.cells.push_back(piece < tiles.count() ? Placed{piece, turning.quarters(pose)} : Placed{});
  }
  return arrangement;
}

}  // namespace evo::jigsaw
