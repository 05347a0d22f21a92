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
      Placed& placed = next.cells.emplace_back(cells[row * grid.columns + column]);
      if (placed.piece != Placed::hole) placed.turns = (placed.turns + 1) % 4;
    }
  }
  return next.turned(quarters - 1);
}

Arrangement Arrangement::moved(Turning turning, std::uint32_t way) const {
  Arrangement next = *this;
  if (turning.mirrored(way)) {
    for (auto row = next.cells.begin(); row != next.cells.end(); row += grid.columns)
      std::reverse(row, row + grid.columns);
    for (Placed& placed : next.cells) {
      if (placed.piece != Placed::hole) placed = {placed.piece, -placed.turns & 3, !placed.mirrored};
    }
  }
  return next.turned(turning.quarters(way));
}

Point Tiles::corner_at(int column, int row) const {
  const auto start = [](std::int64_t line, int lines, int piece, int length) {
    const std::int64_t shared_out = (2 * line * length + lines) / (2 * lines);
    return static_cast<int>(length == 0 ? line * piece
                                        : std::min<std::int64_t>(std::max(line * piece, shared_out), length));
  };
  return {start(column, grid.columns, piece_size().width, whole.width),
          start(row, grid.rows, piece_size().height, whole.height)};
}

Tiles Tiles::trimmed(int pixels) const {
  const Point corner{has_seams(east) ? pixels : 0, has_seams(south) ? pixels : 0};
  const Size inside{piece_size().width - 2 * corner.x, piece_size().height - 2 * corner.y};
  Tiles tiles{grid, {}, names};
  for (const Picture& piece : pieces) tiles.pieces.push_back(piece.crop(corner, inside));
  return tiles;
}

int Tiles::most_trim() const {
  const auto [width, height] = piece_size();
  return (std::min(has_seams(east) ? width : largest_side, has_seams(south) ? height : largest_side) - 1) / 2;
}

void check_shape(Grid grid, Size piece, const std::string& name) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(fmt::format("{}: {}x{} pieces of {}x{} pixels make no puzzle: {}", name, grid.columns,
                                  grid.rows, piece.width, piece.height, cause));
  };
  if (std::min(piece.width, piece.height) < 1 || std::max(piece.width, piece.height) > Tiles::largest_side)
    throw refuse(fmt::format("a piece's sides are from 1 to {}", Tiles::largest_side));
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

Picture posed(const Tiles& tiles, Placed placed) {
  const Picture& piece = tiles.pieces[placed.piece];
  return placed.mirrored ? piece.mirrored().turned(placed.turns) : piece.turned(placed.turns);
}

Picture fitted(const Picture& piece, Size size) {
  if (size == piece.size) return piece;
  const Size kept{std::min(size.width, piece.size.width), std::min(size.height, piece.size.height)};
  Picture filled = Picture::blank(size, piece.format);
  filled.paste(piece.crop({}, kept), {});
  for (int x = kept.width; x < size.width; ++x) filled.paste(filled.crop({x - 1, 0}, {1, kept.height}), {x, 0});
  for (int y = kept.height; y < size.height; ++y) filled.paste(filled.crop({0, y - 1}, {size.width, 1}), {0, y});
  return filled;
}

Picture assemble(const Tiles& tiles, const Arrangement& arrangement) {
  const Point end = tiles.corner_at(tiles.grid.columns, tiles.grid.rows);
  Picture picture =
      Picture::blank({end.x + tiles.margin().width, end.y + tiles.margin().height}, tiles.pieces.front().format);
  for (int cell = 0; cell < tiles.grid.cells(); ++cell) {
    if (arrangement.cells[cell].piece == Placed::hole) continue;
    const Point corner = tiles.corner_of(cell);
    const Point next = tiles.corner_at(cell % tiles.grid.columns + 1, cell / tiles.grid.columns + 1);
    picture.paste(fitted(posed(tiles, arrangement.cells[cell]), {next.x - corner.x, next.y - corner.y}), corner);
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
    arrangement.cells.push_back(piece < tiles.count() ? placed_as(turning, pose) : Placed{});
  }
  return arrangement;
}

}  // namespace evo::jigsaw
