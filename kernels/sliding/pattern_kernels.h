// The breadth-first search that fills a pattern database. All of the blank's cells advance at once, as a set.
#pragma once

#include "kernels/device/atomic.h"
#include "kernels/sliding/patterns.h"

namespace evo::sliding {
inline namespace EVO_BUILD {

struct SpreadPlacement : PatternLayer {
  EVO_DEVICE void operator()(std::uint32_t placement) const {
    const std::uint64_t landed = arrived.get(placement);
    if (landed == 0) return;
    arrived.set(placement, 0);
    const std::uint64_t known = seen.get(placement);
    if ((landed & ~known) == 0) return;

    std::uint64_t free = all_cells;
    int distance = 0;
    for_each_tile(placement, [&](int tile, int cell, std::uint32_t /*stride*/) {
      free ^= std::uint64_t{1} << cell;
      distance += frame->steps_home[tile][cell];
    });
    const std::uint64_t region = flood(landed & ~known, free);
    seen.set(placement, known | region);
    const std::uint32_t entry = pattern.first + placement;
    if ((depth - distance) / 2 % 2 != 0) odd.set(entry, odd.get(entry) | region);
    raise_flag(*deepest, depth);

    for_each_tile(placement, [&](int /*tile*/, int cell, std::uint32_t stride) {
      const int moves = frame->moves_from[cell];
      EVO_UNROLL
      for (int move = 0; move < no_move; ++move) {
        const int to = frame->beside(cell, move);
        if ((moves >> move & 1) == 0 || (region >> to & 1) == 0) continue;
        atomic_or(arriving.word(placement + (to - cell) * stride, cell), 1U << (cell & 31));
      }
    });
  }

 private:
  // Every thread that writes it writes the same.
  EVO_DEVICE static void raise_flag(volatile std::uint32_t& flag, std::uint32_t value) {
    if (flag != value) flag = value;
  }

  template <class Call>
  EVO_DEVICE void for_each_tile(std::uint32_t placement, Call call) const {
    std::uint32_t stride = 1;
    EVO_UNROLL
    for (int digit = 0; digit < most_pattern_tiles; ++digit) {
      if (digit >= pattern.size) break;
      call(pattern.tiles[digit], static_cast<int>(by_cells.remainder(placement)), stride);
      placement = by_cells.quotient(placement);
      stride *= by_cells.value();
    }
  }

  // Where the blank can go without moving a tile of the pattern.
  [[nodiscard]] EVO_DEVICE std::uint64_t flood(std::uint64_t region, std::uint64_t free) const {
    const int width = frame->width;
    for (std::uint64_t before = 0; region != before;) {
      before = region;
      region |=
          (region << width | region >> width | (region << 1 & ~west_edge) | (region & ~west_edge) >> 1) & free;
    }
    return region;
  }
};

}  // namespace EVO_BUILD
}  // namespace evo::sliding
