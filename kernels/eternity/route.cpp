// Laying the route on a board.
#include "kernels/eternity/route.h"

#include <algorithm>

namespace evo::eternity {
namespace {

bool is_horizontal(int side) { return side == east || side == west; }

int band_of(int rows, int columns, Order order) {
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
    stops.push_back(
        {cell, std::min(columns + rows - 1 - row, lines - 1), column, depth_on(behind), depth_on(below)});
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

bool suits(const Instance& instance, int cell, Placement placed) {
  for (int side = 0; side < sides; ++side) {
    if ((instance.colour(placed, side) == rim) != (neighbour_of(instance, cell, side) == Route::outside))
      return false;
  }
  return true;
}

}  // namespace evo::eternity
