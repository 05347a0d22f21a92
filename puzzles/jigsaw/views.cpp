// Which way is up, the picture of the seams, and the table of the order.
#include "puzzles/jigsaw/views.h"

#include <fmt/format.h>

#include <algorithm>

#include "puzzles/common/text.h"
#include "puzzles/jigsaw/paper.h"
#include "puzzles/pictures/picture_files.h"

namespace evo::jigsaw {
namespace {

Scene::Shape rectangle(Point corner, Size size, Rgb fill) {
  const int right = corner.x + size.width, bottom = corner.y + size.height;
  return {{corner, {right, corner.y}, {right, bottom}, {corner.x, bottom}}, fill};
}

}  // namespace

int Solution::doubtful_seams() const {
  int count = 0;
  for (const auto& [across, down] : doubts) count += (across >= 1 ? 1 : 0) + (down >= 1 ? 1 : 0);
  return count;
}

int turns_to_upright(const Tiles& tiles, const Arrangement& arrangement) {
  std::vector<double> greys(tiles.count());
  std::ranges::transform(tiles.pieces, greys.begin(), mean_grey);
  const std::optional<int> paper = paper_of(tiles);

  // If most pieces agree, they were never turned. Else a photograph has its light at the top, and a page its ink
  // at the top left.
  std::pair<double, int> best{-1e300, 0};
  for (int quarters = 0; quarters < 4; ++quarters) {
    if (quarters % 2 != 0 && (tiles.turning(true).bits < 2 || tiles.grid.columns != tiles.grid.rows)) continue;
    const Arrangement turned = arrangement.turned(quarters);
    int unturned = 0;
    double evidence = 0;
    for (int cell = 0; cell < tiles.grid.cells(); ++cell) {
      const auto [piece, turns, mirrored] = turned.cells[cell];
      if (piece == Placed::hole) continue;
      unturned += turns == 0 ? 1 : 0;
      const int down = 2 * (cell / tiles.grid.columns) + 1 - tiles.grid.rows;
      const int right = 2 * (cell % tiles.grid.columns) + 1 - tiles.grid.columns;
      evidence += paper ? -std::abs(greys[piece] - *paper) * (down + right) : -greys[piece] * down;
      if (tiles.grid.rows == 1 && !paper) {
        const Picture strip = posed(tiles, turned.cells[cell]);
        evidence += mean_grey(strip.crop({}, {strip.size.width, divide_up(strip.size.height, 2)}));
      }
    }
    if (unturned > tiles.count() * 3 / 4) return quarters;
    best = std::max(best, {evidence, quarters});
  }
  return best.second;
}

Picture draw_seams(const Tiles& tiles, const Solution& solution) {
  const Picture solved = assemble(tiles, solution.arrangement);
  Picture picture = Picture::blank(solved.size);
  for (int y = 0; y < solved.size.height; ++y) {
    for (int x = 0; x < solved.size.width; ++x) {
      std::fill_n(&picture.pixels[picture.offset({x, y})], 3, static_cast<char>(96 + grey_at(solved, {x, y}) / 2));
    }
  }
  const auto [width, height] = tiles.piece_size();
  const int reach = std::max(std::min(width, height) / 20, 1);
  constexpr Rgb blue = 0x0060FF, red = 0xFF0000;
  Scene marks;
  for (int cell = 0; cell < tiles.grid.cells(); ++cell) {
    if (solution.arrangement.cells[cell] == Placed{}) {
      marks.shapes.push_back(rectangle(tiles.corner_of(cell), {width, height}, blue));
    }
  }
  solution.arrangement.for_each_seam([&](int axis, int cell, int next) {
    const float doubt = solution.doubts[cell][axis];
    if (doubt < 1) return;
    const auto [x, y] = tiles.corner_of(next);
    const Rgb colour = red | static_cast<Rgb>(220 * std::max(2 - doubt, 0.0F)) << 8;
    marks.shapes.push_back(axis == east ? rectangle({x - reach, y}, {2 * reach, height}, colour)
                                        : rectangle({x, y - reach}, {width, 2 * reach}, colour));
  });
  paint(picture, marks);
  return picture;
}

std::string order_csv(const Tiles& tiles, const Solution& solution, bool mirror) {
  const bool named = !tiles.names.empty();
  std::string csv = fmt::format("row,column,tile,turns,doubt_right,doubt_below{}{}\n", named ? ",file" : "",
                                mirror ? ",mirrored" : "");
  for (int cell = 0; cell < tiles.grid.cells(); ++cell) {
    const auto [piece, turns, mirrored] = solution.arrangement.cells[cell];
    csv += fmt::format("{},{},", cell / tiles.grid.columns + 1, cell % tiles.grid.columns + 1);
    csv += piece == Placed::hole ? "," : fmt::format("{},{}", piece, turns);
    for (const float doubt : solution.doubts[cell]) csv += doubt == 0 ? "," : fmt::format(",{:.3f}", doubt);
    if (named) csv += piece == Placed::hole ? "," : "," + csv_text(tiles.names[piece]);
    if (mirror) csv += piece == Placed::hole ? "," : mirrored ? ",1" : ",0";
    csv += '\n';
  }
  return csv;
}

}  // namespace evo::jigsaw
