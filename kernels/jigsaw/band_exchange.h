// A mutation that moves whole blocks. A line of print that has been rolled is rolled in every parent, and
// crossover keeps what the parents agree on.
#pragma once

#include "kernels/device/random.h"
#include "kernels/jigsaw/canvas.h"
#include "kernels/jigsaw/costs.h"

namespace evo::jigsaw {
inline namespace EVO_BUILD {

// Cuts a band of rows, or of columns, across at its two costliest places, and puts the three parts in any order.
// This needs dense tables.
EVO_DEVICE void exchange_in_band(Warp team, const Layout& layout, const Seams& seams, Random& random,
                                 const Pose* parent, Pose* child) {
  const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
  const Grid grid = layout.grid;
  const int axis = grid.rows == 1 ? east : grid.columns == 1 ? south : below(2);
  const int length = axis == east ? grid.columns : grid.rows, lines = axis == east ? grid.rows : grid.columns;
  const int along = layout.step(axis), across = layout.step(1 - axis);

  // A quarter of the bands are the whole picture, and a quarter are one line.
  const int kind = below(4);
  const int first = kind == 0 ? 0 : below(lines);
  const int breadth = kind == 0 ? lines : kind == 1 ? 1 : 1 + below(lines - first);
  const int corner = layout.stride + first * across;

  const auto costliest_cut = [&](int other_cut) {
    return static_cast<int>(0xFFFF & team.min(length - 1, [&](int place) {
      std::uint32_t cost = 0;
      for (int line = 0; line < breadth; ++line) {
        const Pose* const at = parent + corner + line * across + place * along;
        cost += seams.tabled(at[0], axis, at[along]);
      }
      return (place + 1 == other_cut ? 0xFFFF : Seams::forbidden - cost / breadth) << 16 | (place + 1);
    }));
  };
  const int one_cut = costliest_cut(0), other_cut = costliest_cut(one_cut);
  const auto start = [&](int part) {
    return part == 0   ? 0
           : part == 1 ? smaller(one_cut, other_cut)
           : part == 2 ? larger(one_cut, other_cut)
                       : length;
  };
  const int leading = below(3), middle = (leading + 1 + below(2)) % 3, last = 3 - leading - middle;
  const int middle_from = start(leading + 1) - start(leading),
            last_from = length - (start(last + 1) - start(last));

  team.for_each(layout.genes(), [&](int gene) { child[gene] = parent[gene]; });
  team.for_each(length * breadth, [&](int item) {
    const int place = item % length, line = corner + item / length * across;
    const int from = place < middle_from ? start(leading) + place
                     : place < last_from ? start(middle) + place - middle_from
                                         : start(last) + place - last_from;
    child[line + place * along] = parent[line + from * along];
  });
}

}  // namespace EVO_BUILD
}  // namespace evo::jigsaw
