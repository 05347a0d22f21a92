// The order in which a board is filled.
//
// It is Blackwood's, scaled to any size. Seen from its first corner: whole rows from the bottom; then, in the top
// five sixteenths, a square row by row, columns upward, and the last block in nested Ls. So every cell meets the
// pieces before it on the same two sides, the one behind it in its row and the one below it in its column.
#pragma once

#include "kernels/eternity/instance.h"

namespace evo::eternity {

struct Route {
  static constexpr int orientations = 8;  // four corners, and two ways to leave each
  static constexpr int outside = -1;

  struct Stop {
    int cell;
    int row, column;    // as the route sees them
    int behind, below;  // the depths of those neighbours, or `outside`
  };

  Route(const Instance& instance, int orientation);

  [[nodiscard]] int ahead() const { return behind ^ 2; }
  [[nodiscard]] int above() const { return below ^ 2; }

  int behind, below;  // Sides of the board
  int rows, columns;
  std::vector<Stop> stops;  // by depth
};

// The cell on that side, or Route::outside.
int neighbour_of(const Instance& instance, int cell, int side);

// The colour that a clue on that side of the cell asks for, or -1.
int colour_of_clue_beside(const Instance& instance, int cell, int side);

// Whether the piece, so turned, shows the rim on just those sides of the cell that are on it.
bool suits(const Instance& instance, int cell, Placement placed);

}  // namespace evo::eternity
