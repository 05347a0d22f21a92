// Gutters and frames are lines of one colour from end to end, which a shuffled picture has nowhere else.
#include "puzzles/jigsaw/screenshot.h"

#include <algorithm>

#include "puzzles/jigsaw/paper.h"
#include "puzzles/jigsaw/piece_size.h"

namespace evo::jigsaw {
namespace {

struct Run {
  int first, end;

  [[nodiscard]] int length() const { return end - first; }
};

using Box = std::array<Run, 2>;  // by axis

// In grey levels. JPEG leaves a little of the tiles in a line beside them.
constexpr int lossless_tolerance = 2, lossy_tolerance = 20;

bool is_plain(const Picture& picture, const Box& box, int axis, int line, int tolerance = lossy_tolerance) {
  constexpr int samples = 9, one_stray_in = 20;
  const Run along = box[1 - axis];
  const auto grey = [&](int place) {
    return grey_at(picture, axis == east ? Point{line, place} : Point{place, line});
  };
  std::array<int, samples> greys{};
  for (int i = 0; i < samples; ++i) greys[i] = grey(along.first + along.length() * (2 * i + 1) / (2 * samples));
  std::ranges::sort(greys);
  int strays = 0;
  for (int place = along.first; place < along.end; ++place) {
    if (std::abs(grey(place) - greys[samples / 2]) > tolerance && ++strays > along.length() / one_stray_in)
      return false;
  }
  return true;
}

Box whole_of(const Picture& picture) { return {{{0, picture.size.width}, {0, picture.size.height}}}; }

// A line comes off each side in turn, since a frame may be of several colours.
Box inside_frame(const Picture& picture, int tolerance) {
  Box box = whole_of(picture);
  for (int side = 0, failures = 0; failures < sides; side = (side + 1) % sides) {
    Run& run = box[axis_of(side)];
    const bool plain = run.length() > 1 &&
                       is_plain(picture, box, axis_of(side), side < west ? run.end - 1 : run.first, tolerance);
    if (plain) side < west ? --run.end : ++run.first;
    failures = plain ? 0 : failures + 1;
  }
  return box;
}

// The runs of lines that are not plain, if they are all alike and evenly spaced.
std::vector<Run> cells_along(const Picture& picture, const Box& box, int axis) {
  constexpr int slack = 2, least_cell = 8;
  std::vector<Run> cells;
  for (int line = box[axis].first; line < box[axis].end; ++line) {
    if (is_plain(picture, box, axis, line)) continue;
    if (cells.empty() || cells.back().end != line) cells.push_back({line, line});
    ++cells.back().end;
  }
  for (std::size_t i = 1; i < cells.size(); ++i) {
    const int gutter = cells[i].first - cells[i - 1].end, first_gutter = cells[1].first - cells[0].end;
    if (cells[i].length() < std::max(least_cell, gutter) ||
        std::abs(cells[i].length() - cells[0].length()) > slack || std::abs(gutter - first_gutter) > slack) {
      return {};
    }
  }
  return cells;
}

// Every cell gives a piece the size of the least, from its middle.
int lay_pieces(const std::vector<Run>& cells, std::vector<int>& starts) {
  const int least = std::ranges::min(cells, {}, &Run::length).length();
  for (const Run& cell : cells) starts.push_back(cell.first + (cell.length() - least) / 2);
  return least;
}

std::optional<Lattice> lattice_within(const Picture& picture, const Box& box) {
  const Size size{box[east].length(), box[south].length()};
  const bool framed = size != picture.size;
  const std::optional<Grid> grid =
      find_even_grid(framed ? picture.crop({box[east].first, box[south].first}, size) : picture);
  if (!grid) return std::nullopt;
  const Size piece{size.width / grid->columns, size.height / grid->rows};
  const bool resized = size != Size{piece.width * grid->columns, piece.height * grid->rows};
  const Tiles model{.grid = *grid, .pieces = {Picture{piece, {}, {}}}, .whole = size};
  Lattice lattice{{},
                  {},
                  piece,
                  resized ? size : Size{},
                  !resized ? "a frame"
                  : framed ? "a frame, and tiles of no whole size"
                           : "tiles of no whole size"};
  for (int column = 0; column < grid->columns; ++column)
    lattice.lefts.push_back(box[east].first + model.corner_at(column, 0).x);
  for (int row = 0; row < grid->rows; ++row) lattice.tops.push_back(box[south].first + model.corner_at(0, row).y);
  return framed || resized ? std::optional(lattice) : std::nullopt;
}

}  // namespace

std::optional<Lattice> find_gutters(const Picture& picture) {
  constexpr std::size_t least_strips = 4;
  const Box box = inside_frame(picture, lossy_tolerance);
  const std::vector<Run> columns = cells_along(picture, box, east), rows = cells_along(picture, box, south);
  const auto [fewer, more] = std::minmax({columns.size(), rows.size()});
  if (fewer == 0 || (fewer == 1 && more < least_strips)) return std::nullopt;
  Lattice lattice;
  lattice.piece = {lay_pieces(columns, lattice.lefts), lay_pieces(rows, lattice.tops)};
  lattice.found = "gutters";
  // Lines of print are as regular as gutters, but they are no strips of a puzzle.
  if (columns.size() == 1 && paper_of(cut(picture, lattice, ""))) return std::nullopt;
  return lattice;
}

std::optional<Lattice> find_frame_or_resizing(const Picture& picture) {
  for (const int tolerance : {lossy_tolerance, lossless_tolerance}) {  // the first may cut into a dull picture
    const Box box = inside_frame(picture, tolerance);
    if (box[east].length() == picture.size.width && box[south].length() == picture.size.height) break;
    if (std::optional<Lattice> framed = lattice_within(picture, box)) return framed;
  }
  return lattice_within(picture, whole_of(picture));
}

Tiles cut(const Picture& picture, const Lattice& lattice, const std::string& name) {
  check_shape(lattice.grid(), lattice.piece, name);
  Tiles tiles{.grid = lattice.grid(), .pieces = {}, .whole = lattice.whole};
  for (const int top : lattice.tops) {
    for (const int left : lattice.lefts) tiles.pieces.push_back(picture.crop({left, top}, lattice.piece));
  }
  return tiles;
}

}  // namespace evo::jigsaw
