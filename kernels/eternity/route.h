// The order in which a board is filled.
//
// Seen from its first corner: whole rows from the bottom; then a band at the top in columns upward, and its last
// block in nested Ls. So every cell meets the pieces before it on the same two sides, the one behind it in its row
// and the one below it in its column.
#pragma once

#include "kernels/eternity/instance.h"

namespace evo::eternity {

enum class Order : std::uint8_t {
  even,       // a band of a quarter: the number of boards changes smoothly, which suits a population
  blackwood,  // the record method's: a band of five sixteenths, which starts with a square, row by row
  rows,       // no band: the smallest tree of perfect boards, where those are hardest to find
  squares,    // nested Ls from the first corner: the smallest where colours are so many that few pieces fit
};

struct Route {
  static constexpr int orientations = 8;  // four corners, and two ways to leave each
  static constexpr int outside = -1;

  struct Stop {
    int cell;
    int row_line, column_line;  // the places in a frontier of the colours that it meets, and then leaves
    int behind, below;          // the depths of those neighbours, or `outside`
    int rims;                   // its rim_sides()
  };

  Route(const Instance& instance, int orientation, Order order = Order::even);

  [[nodiscard]] int ahead() const { return behind ^ 2; }
  [[nodiscard]] int above() const { return below ^ 2; }

  int behind, below;  // Sides of the board
  int rows, columns;
  int lines;  // of a frontier: one for each column, one for each row of the top band, and one for the other rows
  std::vector<Stop> stops;  // by depth
};

// The cell on that side, or Route::outside.
int neighbour_of(const Instance& instance, int cell, int side);

// The colour that a clue on that side of the cell asks for, or -1.
int colour_of_clue_beside(const Instance& instance, int cell, int side);

// A bit for each Side of the cell that is on the rim.
int rim_sides(const Instance& instance, int cell);

// How many rim sides the cell's piece must have.
int rims_needed(const Instance& instance, int cell);

// The colours that a placement shows to the cells round it. Where the board ends that is the rim, frame or no.
Edges colours_inward(const Instance& instance, int rims, Placement placed);

// How many of a piece's turns look different, among those that it may take.
int distinct_turns(const Instance& instance, int piece);

// Cells of one kind take the same placements: they are alike in their rim, their clue, and the clues that come
// beside them later on the route.
using CellKind = std::array<int, 4>;
CellKind kind_of_cell(const Instance& instance, const Route& route, int depth);

// The cell's clue; or else each distinct turn of these pieces that suits its rim and matches those later clues.
std::vector<Placement> placements_at(const Instance& instance, const Route& route, int depth,
                                     const std::vector<int>& pieces);

// Whether the piece may be so turned, and then shows the rim on just those sides of the cell that need it.
bool suits(const Instance& instance, int cell, Placement placed);

}  // namespace evo::eternity
