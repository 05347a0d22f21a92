// Cutting and assembling.
#include "puzzles/jigsaw/tiles.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "kernels/device/random.h"
#include "puzzles/common/errors.h"

namespace evo::jigsaw {
namespace {

Point corner_of(int cell, Grid grid, Size piece) {
  return {cell % grid.columns * piece.width, cell / grid.columns * piece.height};
}

Point border_pixel(Size piece, int side, int inward, int place) {
  if (side == east) return {piece.width - 1 - inward, place};
  if (side == south) return {place, piece.height - 1 - inward};
  return side == west ? Point{inward, place} : Point{place, inward};
}

}  // namespace

Grid grid_of(Size picture, Size piece, const std::string& name) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(fmt::format("{}: cannot cut {}x{} pixels into pieces of {}x{}: {}", name, picture.width,
                                  picture.height, piece.width, piece.height, cause));
  };
  if (std::min(piece.width, piece.height) < Tiles::smallest_side ||
      std::max(piece.width, piece.height) > Tiles::largest_side) {
    throw refuse(fmt::format("a piece's sides are from {} to {}", Tiles::smallest_side, Tiles::largest_side));
  }
  const Grid grid{picture.width / piece.width, picture.height / piece.height};
  if (!grid.fits()) {
    throw refuse(fmt::format("a grid of {}x{} is past the limit of {} pieces, or about 20000 in a strip",
                             grid.columns, grid.rows, Grid::most_pieces));
  }
  if (grid.pieces() < 2) throw refuse("a puzzle needs at least two");
  return grid;
}

Tiles cut(const Picture& picture, Size piece, const std::string& name) {
  Tiles tiles{grid_of(picture.size, piece, name), {}};
  for (int cell = 0; cell < tiles.grid.pieces(); ++cell) {
    tiles.pieces.push_back(picture.crop(corner_of(cell, tiles.grid, piece), piece));
  }
  return tiles;
}

Picture assemble(const Tiles& tiles, std::span<const Piece> order) {
  const Size piece = tiles.piece_size();
  Picture picture = Picture::blank({tiles.grid.columns * piece.width, tiles.grid.rows * piece.height},
                                   tiles.pieces.front().format);
  for (int cell = 0; cell < tiles.grid.pieces(); ++cell) {
    picture.paste(tiles.pieces[order[cell]], corner_of(cell, tiles.grid, piece));
  }
  return picture;
}

Order input_order(int pieces) {
  Order order(pieces);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Order random_order(int pieces, std::uint64_t seed) {
  constexpr std::uint8_t shuffling = 1;  // apart from the streams of a search with the same seed
  Order order = input_order(pieces);
  Random random({.seed = seed, .purpose = shuffling});
  shuffle(order.data(), pieces, random);
  return order;
}

bool is_order(std::span<const Piece> order, int pieces) {
  Order sorted(order.begin(), order.end());
  std::ranges::sort(sorted);
  return sorted == input_order(pieces);
}

Borders borders_of(const Tiles& tiles) {
  const Size size = tiles.piece_size();
  Borders borders{tiles.grid, {size.height, size.width}, {}};
  borders.pixels.resize(tiles.pieces.size() * sides * Borders::depth * borders.line_length());
  Rgb* line = borders.pixels.data();
  for (const Picture& piece : tiles.pieces) {
    for (int side = 0; side < sides; ++side) {
      for (int inward = 0; inward < Borders::depth; ++inward, line += borders.line_length()) {
        for (int place = 0; place < borders.seam_length[axis_of(side)]; ++place) {
          const auto [red, green, blue] = piece.colour(border_pixel(size, side, inward, place));
          line[place] = {red, green, blue};
        }
      }
    }
  }
  return borders;
}

}  // namespace evo::jigsaw
