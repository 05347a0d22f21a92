// A picture cut into pieces, and put together in another order.
#pragma once

#include <span>
#include <vector>

#include "kernels/jigsaw/jigsaw.h"
#include "puzzles/pictures/picture.h"

namespace evo::jigsaw {

struct Placed {
  static constexpr int hole = -1;

  int piece = hole;
  int turns = 0;  // clockwise quarter turns

  bool operator==(const Placed&) const = default;
};

struct Arrangement {
  Grid grid;
  std::vector<Placed> cells;  // row by row

  // The whole of it, turned clockwise.
  [[nodiscard]] Arrangement turned(int quarters) const;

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
  static constexpr int smallest_side = 2;  // a border and its gradient
  static constexpr int largest_side = 16384;

  Grid grid;                         // with a cell for each piece, and perhaps some to spare
  std::vector<Picture> pieces;       // all of one size and format
  std::vector<std::string> names{};  // their files', if they came from a folder

  // What makes no whole piece, and stays where it is. The bottom one has the corner.
  Picture right_margin{};
  Picture bottom_margin{};

  [[nodiscard]] int count() const { return static_cast<int>(pieces.size()); }
  [[nodiscard]] Size piece_size() const { return pieces.front().size; }
  [[nodiscard]] Size margin() const { return {right_margin.size.width, bottom_margin.size.height}; }
  [[nodiscard]] Point corner_of(int cell) const {
    return {cell % grid.columns * piece_size().width, cell / grid.columns * piece_size().height};
  }

  // Squares take quarter turns, and other rectangles half turns.
  [[nodiscard]] Turning turning(bool rotate) const {
    return {!rotate ? 0 : piece_size().width == piece_size().height ? 2 : 1};
  }

  bool operator==(const Tiles&) const = default;
};

// These throw InputError, starting with `name`, unless such pieces make a puzzle.
void check_shape(Grid grid, Size piece, const std::string& name);
Tiles cut(const Picture& picture, Size piece, const std::string& name);

// Holes are black, and transparent where the format allows.
Picture assemble(const Tiles& tiles, const Arrangement& arrangement);

// The pieces in the order of their numbers.
Arrangement as_given(const Tiles& tiles);

// From a search's genome.
Arrangement arrangement_of(const Tiles& tiles, Turning turning, std::span<const Pose> poses);

}  // namespace evo::jigsaw
