// A picture cut into pieces, and put together in another order.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "kernels/jigsaw/jigsaw.h"
#include "puzzles/pictures/picture.h"

namespace evo::jigsaw {

struct Placed {
  static constexpr int hole = -1;

  int piece = hole;
  int turns = 0;          // clockwise quarter turns
  bool mirrored = false;  // from left to right, before it is turned

  bool operator==(const Placed&) const = default;
};

struct Arrangement {
  Grid grid;
  std::vector<Placed> cells;  // row by row

  // The whole of it, turned clockwise.
  [[nodiscard]] Arrangement turned(int quarters) const;

  // The whole of it, moved as that way moves a piece.
  [[nodiscard]] Arrangement moved(Turning turning, std::uint32_t way) const;

  // Calls `visit(axis, cell, next)` for each seam between two pieces, `next` being east or south of `cell`.
  template <class Visit>
  void for_each_seam(Visit visit) const {
    for (int cell = 0; cell < grid.cells(); ++cell) {
      const auto meet = [&](int axis, int next) {
        if (cells[cell].piece != Placed::hole && cells[next].piece != Placed::hole) visit(axis, cell, next);
      };
      if ((cell + 1) % grid.columns != 0) meet(east, cell + 1);
      if (cell + grid.columns < grid.cells()) meet(south, cell + grid.columns);
    }
  }

  bool operator==(const Arrangement&) const = default;
};

struct Tiles {
  static constexpr int largest_side = 16384;

  Grid grid;                         // with a cell for each piece, and perhaps some to spare
  std::vector<Picture> pieces;       // all of one size and format
  std::vector<std::string> names{};  // their files', if they came from a folder

  // What makes no whole piece, and stays where it is. The bottom one has the corner.
  Picture right_margin{};
  Picture bottom_margin{};

  // The picture's size, where its cells are not all that of a piece. If it is smaller than theirs, the last column
  // or row is cut short. If it is larger, the cells are no whole number of pixels.
  Size whole{};

  [[nodiscard]] int count() const { return static_cast<int>(pieces.size()); }
  [[nodiscard]] Size piece_size() const { return pieces.front().size; }
  [[nodiscard]] Size margin() const { return {right_margin.size.width, bottom_margin.size.height}; }
  [[nodiscard]] bool has_seams(int axis) const { return (axis == east ? grid.columns : grid.rows) != 1; }

  [[nodiscard]] bool all_alike() const { return std::ranges::count(pieces, pieces.front()) == count(); }

  // Of the cell in that column and row, which may be one past the last.
  [[nodiscard]] Point corner_at(int column, int row) const;
  [[nodiscard]] Point corner_of(int cell) const { return corner_at(cell % grid.columns, cell / grid.columns); }

  // Squares take quarter turns, and other rectangles half turns. A mirror may stand either way, and so brings half
  // turns with it.
  [[nodiscard]] Turning turning(bool rotate, bool mirror = false) const {
    const int step_bits = rotate && piece_size().width == piece_size().height ? 2 : rotate || mirror ? 1 : 0;
    return {step_bits + int{mirror}, mirror};
  }

  // With so many pixels off each side that makes seams, up to the most that leaves any.
  [[nodiscard]] Tiles trimmed(int pixels) const;
  [[nodiscard]] int most_trim() const;

  bool operator==(const Tiles&) const = default;
};

// These throw InputError, starting with `name`, unless such pieces make a puzzle.
void check_shape(Grid grid, Size piece, const std::string& name);
Tiles cut(const Picture& picture, Size piece, const std::string& name);

// A piece as it lies.
Picture posed(const Tiles& tiles, Placed placed);

// Cropped to that size, or filled out to it with its last column and row.
Picture fitted(const Picture& piece, Size size);

// Holes are black, and transparent where the format allows.
Picture assemble(const Tiles& tiles, const Arrangement& arrangement);

// The pieces in the order of their numbers.
Arrangement as_given(const Tiles& tiles);

inline Placed placed_as(Turning turning, std::uint32_t pose) {
  return {static_cast<int>(turning.piece(pose)), turning.quarters(pose), turning.mirrored(pose)};
}
inline std::uint32_t pose_of(Turning turning, Placed placed) {
  return turning.pose(placed.piece, placed.turns, placed.mirrored);
}

// From a search's genome.
Arrangement arrangement_of(const Tiles& tiles, Turning turning, std::span<const Pose> poses);

}  // namespace evo::jigsaw
