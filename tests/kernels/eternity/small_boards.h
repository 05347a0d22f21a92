// Small puzzles under every set of rules, and a plain search of them that shares nothing with the kernels.
#pragma once

#include <algorithm>
#include <functional>
#include <set>

#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/rules.h"

namespace evo::eternity {

// A solvable one. With no frame, it is the inside of a larger board.
inline Instance small_board(int width, int height, std::uint64_t seed, Palette palette, bool framed,
                            bool turnable) {
  const int border = framed ? 0 : 1;
  const Generated made = generate(width + 2 * border, height + 2 * border, seed, palette);
  Instance instance{width, height, {}, {}, framed, turnable};
  for (const Placement placed : made.solution) {
    const Edges piece = turnable ? made.instance.pieces[piece_of(placed)] : shown(made.instance, placed);
    if (framed || std::ranges::min(piece) != rim) instance.pieces.push_back(piece);
  }
  std::ranges::sort(instance.pieces);
  instance.clues.assign(instance.cells(), empty);
  return instance;
}

// Row by row, each different turn of every piece: all the boards with up to so many mismatches.
inline std::vector<Board> plain_boards(const Instance& instance, int mismatches) {
  std::vector<std::vector<std::pair<Placement, Edges>>> fitting(instance.cells());
  for (int cell = 0; cell < instance.cells(); ++cell) {
    std::set<std::pair<int, Edges>> seen;
    for (int placed = 0; placed < sides * instance.cells(); placed += instance.turnable ? 1 : sides) {
      const Edges colours = shown(instance, placed);
      const bool obeys_clue = instance.clues[cell] == empty || instance.clues[cell] == placed;
      if (obeys_clue && fits_frame(instance, cell, colours) && seen.emplace(piece_of(placed), colours).second)
        fitting[cell].emplace_back(placed, colours);
    }
  }
  std::vector<Board> boards;
  Board board(instance.cells());
  std::vector<Edges> faces(instance.cells());
  std::uint64_t used = 0;
  const std::function<void(int, int)> fill = [&](int cell, int spare) {
    if (cell == instance.cells()) return boards.push_back(board);
    for (const auto& [placed, colours] : fitting[cell]) {
      const std::uint64_t bit = std::uint64_t{1} << piece_of(placed);
      if ((used & bit) != 0) continue;
      const int misses = (cell % instance.width != 0 && faces[cell - 1][east] != colours[west]) +
                         (cell >= instance.width && faces[cell - instance.width][south] != colours[north]);
      if (misses > spare) continue;
      board[cell] = placed;
      faces[cell] = colours;
      used ^= bit;
      fill(cell + 1, spare - misses);
      used ^= bit;
    }
  };
  fill(0, mismatches);
  return boards;
}

}  // namespace evo::eternity
