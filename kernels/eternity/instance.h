// An edge-matching puzzle, as its searches take it, and the boards that they give back.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/device/qualifiers.h"

namespace evo::eternity {

using Colour = std::uint8_t;
inline constexpr Colour rim = 0;
inline constexpr int most_colours = 64;  // the rim included

enum Side : std::uint8_t { north, east, south, west };
inline constexpr int sides = 4;

// A piece's colours, by Side.
using Edges = std::array<Colour, sides>;

// A piece, counted from 0, and its clockwise quarter turns: piece × 4 + turns.
using Placement = std::uint16_t;
inline constexpr Placement empty = 0xFFFF;

EVO_BOTH constexpr Placement placement(int piece, int turns) {
  return static_cast<Placement>(piece * sides + turns);
}
EVO_BOTH constexpr int piece_of(Placement placed) { return placed >> 2; }
EVO_BOTH constexpr int turns_of(Placement placed) { return placed & 3; }

// A Placement for each cell, row by row from the top left. It is an elite's genome, and then has no empty cell;
// the elite's cost is the number of inner edges that do not match.
using Board = std::vector<Placement>;

// The pieces have been checked. With a frame, four have two rim sides, and as many have one as the frame needs.
struct Instance {
  static constexpr int smallest_side = 2;
  static constexpr int largest_side = 32;

  int width = 0;
  int height = 0;
  std::vector<Edges> pieces;
  Board clues;           // what must stand where; empty elsewhere
  bool framed = true;    // or else no piece has a rim, and the board's outer sides may be any colour
  bool turnable = true;  // or else every piece stands as it is listed

  // A piece that may take only its first few turns, which leaves out the turned copies of every board.
  struct {
    int piece = -1;
    int turns = sides;
  } anchor{};

  [[nodiscard]] int turns(int piece) const { return !turnable ? 1 : piece == anchor.piece ? anchor.turns : sides; }
  [[nodiscard]] int cells() const { return width * height; }
  [[nodiscard]] int inner_edges() const { return 2 * cells() - width - height; }
  [[nodiscard]] Colour colour(Placement placed, int side) const {
    return pieces[piece_of(placed)][(side - turns_of(placed)) & 3];
  }
};

}  // namespace evo::eternity
