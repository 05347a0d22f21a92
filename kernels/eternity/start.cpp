// Both of these count a cell's mismatches with the pieces round it.
#include "kernels/eternity/start.h"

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

}  // namespace evo::eternity
