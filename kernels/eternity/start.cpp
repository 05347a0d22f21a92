// Boards and positions that the host lays by itself.
#include "kernels/eternity/start.h"

#include <algorithm>

#include "kernels/eternity/candidate_tables.h"

namespace evo::eternity {
namespace {

int mismatches_at(const Instance& instance, const Board& board, int cell, Placement placed) {
  int count = 0;
  for (int side = 0; side < sides; ++side) {
    const int neighbour = neighbour_of(instance, cell, side);
    if (neighbour == Route::outside || board[neighbour] == empty) continue;
    count += instance.colour(placed, side) != instance.colour(board[neighbour], side ^ 2);
  }
  return count;
}

}  // namespace

Elite fill_greedily(const Instance& instance, Board board) {
  std::vector<bool> used(instance.cells());
  for (const Placement placed : board) {
    if (placed != empty) used[piece_of(placed)] = true;
  }
  for (int cell = 0; cell < instance.cells(); ++cell) {
    if (board[cell] != empty) continue;
    std::pair best{sides + 1, empty};
    const auto placements = static_cast<Placement>(instance.cells() * sides);
    for (Placement placed = 0; placed < placements && best.first > 0; ++placed) {
      if (used[piece_of(placed)] || !suits(instance, cell, placed)) continue;
      best = std::min(best, {mismatches_at(instance, board, cell, placed), placed});
    }
    board[cell] = best.second;
    used[piece_of(best.second)] = true;
  }
  Cost twice = 0;
  for (int cell = 0; cell < instance.cells(); ++cell) twice += mismatches_at(instance, board, cell, board[cell]);
  return {twice / 2, Elite::pack(board), {}};
}

std::vector<Placement> clean_prefix(const Instance& instance, const Route& route, const Board& board) {
  Board laid = instance.clues;
  std::vector<Placement> prefix;
  for (const Route::Stop& stop : route.stops) {
    const Placement placed = board[stop.cell];
    if (placed == empty || mismatches_at(instance, laid, stop.cell, placed) != 0) break;
    prefix.push_back(laid[stop.cell] = placed);
  }
  return prefix;
}

void lay_prefix(const Instance& instance, const Route& route, const std::vector<Placement>& prefix,
                Position position) {
  for (int depth = 0; const Placement placed : prefix) {
    const Route::Stop& stop = route.stops[depth++];
    const Edges colours = colours_inward(instance, stop.rims, placed);
    position.used()[piece_of(placed) / 32] |= 1U << piece_of(placed) % 32;
    position.frontier()[stop.row_line] = colours[route.ahead()];
    position.frontier()[stop.column_line] = colours[route.above()];
  }
}

Cost least_by_parity(const Instance& instance, Cost at_least) {
  if (!instance.framed) return at_least;
  const auto odd = std::ranges::count_if(count_sides(instance), [](int count) { return count % 2 != 0; });
  return odd == 0 && at_least == 1 ? 2 : std::max<Cost>(at_least, odd / 2);
}

}  // namespace evo::eternity
