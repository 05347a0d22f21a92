// Laying the route on a board.
#include "kernels/eternity/route.h"

#include <algorithm>

#include "kernels/device/bits.h"

namespace evo::eternity {
namespace {

bool is_horizontal(int side) { return side == east || side == west; }

int band_of(int rows, int columns, Order order) {
  if (order == Order::rows) return 0;
  if (order == Order::squares) return rows;
  const int sixteenths = order == Order::blackwood ? 5 : 4;
  return std::max(2, (sixteenths * std::min(rows, columns) + 8) / 16);
}

// Rows and columns, by depth.
std::vector<std::array<int, 2>> fill_order(int rows, int columns, Order order) {
  const int band = band_of(rows, columns, order);
  const int square = order == Order::blackwood ? band : 0;
  const int first_row = rows - band;
  std::vector<std::array<int, 2>> cells;
  const auto along = [&](int row, int from, int to) {
    for (int column = from; column < to; ++column) cells.push_back({row, column});
  };
  const auto up = [&](int column, int from) {
    for (int row = from; row < rows; ++row) cells.push_back({row, column});
  };
  if (order == Order::squares) {
    for (int size = 0; size < std::max(rows, columns); ++size) {
      for (int row = 0; size < columns && row < std::min(size, rows); ++row) cells.push_back({row, size});
      if (size < rows) along(size, 0, std::min(size + 1, columns));
    }
    return cells;
  }
  for (int row = 0; row < rows; ++row) along(row, 0, row < first_row ? columns : square);
  int column = square;
  for (; column <= columns - band; ++column) up(column, first_row);
  for (int row = first_row; column < columns; ++column) {
    along(row, column, columns);
    up(column, ++row);
  }
  return cells;
}

}  // namespace

Route::Route(const Instance& instance, int orientation, Order order)
    : behind((west + orientation) % sides),
      below((behind + (orientation < sides ? 3 : 1)) % sides),
      rows(is_horizontal(behind) ? instance.height : instance.width),
      columns(instance.cells() / rows),
      lines(columns + band_of(rows, columns, order) + 1) {
  const auto from = [](int side, int steps, int length) {
    return side == west || side == north ? steps : length - 1 - steps;
  };
  std::vector<int> depth_of(instance.cells());
  for (const auto [row, column] : fill_order(rows, columns, order)) {
    const int along = from(behind, column, columns);
    const int across = from(below, row, rows);
    const int cell = is_horizontal(behind) ? across * instance.width + along : along * instance.width + across;
    const auto depth_on = [&](int side) {
      const int neighbour = neighbour_of(instance, cell, side);
      return neighbour == outside ? outside : depth_of[neighbour];
    };
    depth_of[cell] = static_cast<int>(stops.size());
    stops.push_back({cell, std::min(columns + rows - 1 - row, lines - 1), column, depth_on(behind),
                     depth_on(below), rim_sides(instance, cell)});
  }
}

int neighbour_of(const Instance& instance, int cell, int side) {
  const int x = cell % instance.width + std::array{0, 1, 0, -1}[side];
  const int y = cell / instance.width + std::array{-1, 0, 1, 0}[side];
  return x < 0 || x >= instance.width || y < 0 || y >= instance.height ? Route::outside : y * instance.width + x;
}

int colour_of_clue_beside(const Instance& instance, int cell, int side) {
  const int neighbour = neighbour_of(instance, cell, side);
  if (neighbour == Route::outside || instance.clues[neighbour] == empty) return -1;
  return instance.colour(instance.clues[neighbour], side ^ 2);
}

int rim_sides(const Instance& instance, int cell) {
  int rims = 0;
  for (int side = 0; side < sides; ++side) rims |= (neighbour_of(instance, cell, side) == Route::outside) << side;
  return rims;
}

int rims_needed(const Instance& instance, int cell) {
  return instance.framed ? count_ones(rim_sides(instance, cell)) : 0;
}

Edges colours_inward(const Instance& instance, int rims, Placement placed) {
  Edges colours{};
  for (int side = 0; side < sides; ++side)
    colours[side] = (rims >> side & 1) != 0 ? rim : instance.colour(placed, side);
  return colours;
}

int distinct_turns(const Instance& instance, int piece) {
  const Edges& edges = instance.pieces[piece];
  const bool half_turn_is_same = edges[0] == edges[2] && edges[1] == edges[3];
  return std::min(instance.turns(piece), !half_turn_is_same ? sides : edges[0] == edges[1] ? 1 : 2);
}

CellKind kind_of_cell(const Instance& instance, const Route& route, int depth) {
  const int cell = route.stops[depth].cell;
  return {rim_sides(instance, cell), instance.clues[cell], colour_of_clue_beside(instance, cell, route.ahead()),
          colour_of_clue_beside(instance, cell, route.above())};
}

std::vector<Placement> placements_at(const Instance& instance, const Route& route, int depth,
                                     const std::vector<int>& pieces) {
  const int cell = route.stops[depth].cell;
  if (instance.clues[cell] != empty) return {instance.clues[cell]};

  std::array<int, sides> due{};  // the rim, a clue's colour, or below zero for any other
  for (int side = 0; side < sides; ++side) {
    const bool comes_later = side == route.ahead() || side == route.above();
    const bool is_rim = instance.framed && neighbour_of(instance, cell, side) == Route::outside;
    due[side] = is_rim ? rim : comes_later ? colour_of_clue_beside(instance, cell, side) : -1;
  }
  std::vector<Placement> placements;
  for (const int piece : pieces) {
    for (int turns = 0, distinct = distinct_turns(instance, piece); turns < distinct; ++turns) {
      const auto fits = [&](int side) {
        const Colour colour = instance.colour(placement(piece, turns), side);
        return due[side] < 0 ? colour != rim : colour == due[side];
      };
      if (fits(north) && fits(east) && fits(south) && fits(west)) placements.push_back(placement(piece, turns));
    }
  }
  return placements;
}

bool suits(const Instance& instance, int cell, Placement placed) {
  if (turns_of(placed) >= instance.turns(piece_of(placed))) return false;
  for (int side = 0; side < sides && instance.framed; ++side) {
    if ((instance.colour(placed, side) == rim) != (neighbour_of(instance, cell, side) == Route::outside))
      return false;
  }
  return true;
}

}  // namespace evo::eternity
