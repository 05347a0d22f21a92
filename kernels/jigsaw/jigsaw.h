// The jigsaw's search: the pieces' borders and options in, a Search out.
#pragma once

#include <array>
#include <memory>

#include "kernels/evolution/ga_search.h"

namespace evo::jigsaw {

using Piece = std::uint16_t;

// Clockwise. The low bit is the axis: 0 across, 1 down.
enum Side : std::uint8_t { east, south, west, north };
inline constexpr int sides = 4;

EVO_BOTH constexpr int opposite(int side) { return side ^ 2; }
EVO_BOTH constexpr int axis_of(int side) { return side & 1; }

struct Grid {
  int columns = 0;
  int rows = 0;

  [[nodiscard]] EVO_BOTH int pieces() const { return columns * rows; }

  // Pieces and cells are numbered in 16 bits, cells with a margin round the grid.
  static constexpr int most_pieces = 40'000;
  [[nodiscard]] bool fits() const {
    return std::int64_t{columns} * rows <= most_pieces && (columns + 1) * (rows + 2) <= 0xFFFF;
  }

  bool operator==(const Grid&) const = default;
};

struct Rgb {
  std::uint16_t red, green, blue;  // from 0 to 65535
};

// All that the search sees of the pieces: the outermost lines of pixels on each side.
struct Borders {
  static constexpr int depth = 2;

  Grid grid;
  std::array<int, 2> seam_length{};  // by axis: a piece's height, then its width

  // By piece, side, line from the edge inward, and place along the seam, left to right or top to bottom. Every
  // line has room for the longer seam.
  std::vector<Rgb> pixels;

  [[nodiscard]] int line_length() const { return std::max(seam_length[0], seam_length[1]); }
};

struct Options {
  GaOptions ga;
  double mutation = 0.02;  // the chance that a piece inherits no neighbour
};

// An elite's genome is each cell's Piece, row by row. Its evidence is, for each piece and side, the two Pieces
// that are least dissimilar there, best first; the number of pieces stands for none.
template <Backend>
std::unique_ptr<GaSearch> make_search(Device& device, const Borders& borders, const Options& options);

}  // namespace evo::jigsaw
