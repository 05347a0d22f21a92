// A seam's cost and a pose's bid for a cell, whichever form the tables have.
#pragma once

#include "kernels/jigsaw/dissimilarity.h"

// Working out a seam is long and rare. On the CPU a call keeps it out of the hot loops. On a GPU a call would need
// a stack, so there it is inlined, and the loops round it are not unrolled.
#ifdef __CUDACC__
#define EVO_SELDOM EVO_DEVICE
#define EVO_KEEP_LOOP _Pragma("unroll 1")
#else
#define EVO_SELDOM [[gnu::noinline, gnu::flatten]] inline
#define EVO_KEEP_LOOP
#endif

namespace evo::jigsaw {
inline namespace EVO_BUILD {

EVO_SELDOM std::uint32_t work_out(const Seams& seams, int axis, std::uint32_t first, std::uint32_t second) {
  if (larger(first, second) >= seams.first_blank) return Seams::beside_blank;
  if (seams.forbids(axis, first, second)) return Seams::forbidden;
  return against_rivals(seams, raw_cost(seams.profiles, first, axis, second), first, axis, second);
}

// Without dense tables. Children ask for the same few seams again and again, so all teams share a memo of them. A
// slot is one word, `second + 1` above the cost, and a cost depends on its seam alone: whichever of two racing
// writes wins, a reader gets the right cost or works it out again.
EVO_DEVICE std::uint32_t recall(const Seams& seams, int axis, std::uint32_t first, std::uint32_t second) {
  if (larger(first, second) == seams.nothing) return 0;
  volatile std::uint32_t* const slot =
      seams.memo + (first * 2 + axis) * Seams::memo_slots + second % Seams::memo_slots;
  if (const std::uint32_t known = *slot; known >> 16 == second + 1) return known & 0xFFFF;
  const std::uint32_t cost = work_out(seams, axis, first, second);
  *slot = (second + 1) << 16 | cost;
  return cost;
}

// An empty cell among its neighbours, with their rows and columns of the tables found once for all bidders.
class Hole {
 public:
  template <class NeighbourOn>
  EVO_DEVICE Hole(const Seams& seams, NeighbourOn neighbour_on) : seams_(seams) {
    EVO_UNROLL
    for (int side = 0; side < sides; ++side) {
      const std::uint32_t neighbour = neighbour_on(side);
      const bool present = neighbour != seams.nothing;
      neighbour_[side] = neighbour;
      neighbours_ += present;
      start_[side] = side < west ? seams.index(side, 0, neighbour) : seams.index(axis_of(side), neighbour, 0);
      // An absent neighbour is always read at one zero, which stays in the cache.
      pitch_[side] = present * (side < west ? seams.nothing + 1 : 1);
    }
  }

  [[nodiscard]] EVO_DEVICE std::uint32_t neighbours() const { return neighbours_; }

  // Choosing, where indexing would send the array to a GPU's local memory.
  [[nodiscard]] EVO_DEVICE std::uint32_t neighbour(int side) const {
    const std::uint32_t across = side < west ? neighbour_[east] : neighbour_[west];
    const std::uint32_t down = side < west ? neighbour_[south] : neighbour_[north];
    return axis_of(side) == 0 ? across : down;
  }

  // The pose's cost here, then the pose, as one key.
  [[nodiscard]] EVO_DEVICE std::uint32_t bid(std::uint32_t pose) const {
    if (seams_.dense()) return tabled_bid(pose);
    std::uint32_t cost = 0;
    EVO_KEEP_LOOP
    for (int side = 0; side < sides; ++side) {
      const std::uint32_t other = neighbour(side);
      cost += recall(seams_, axis_of(side), side < west ? pose : other, side < west ? other : pose);
    }
    return cost << 16 | pose;
  }

  // The same for a scan of many pieces, which must not work out their seams: lists go by the sketches.
  [[nodiscard]] EVO_DEVICE std::uint32_t rough_bid(std::uint32_t pose) const {
    if (seams_.dense()) return tabled_bid(pose);
    std::uint32_t distance = 0;
    EVO_KEEP_LOOP
    for (int side = 0; side < sides; ++side) {
      const std::uint32_t other = neighbour(side);
      if (other >= seams_.first_blank) continue;
      distance += seams_.sketch(pose, side).distance(seams_.sketch(other, opposite(side)));
    }
    return distance / sides << 16 | pose;
  }

 private:
  [[nodiscard]] EVO_DEVICE std::uint32_t tabled_bid(std::uint32_t pose) const {
    std::uint32_t cost = 0;
    EVO_UNROLL
    for (int side = 0; side < sides; ++side) cost += seams_.costs[start_[side] + pose * pitch_[side]];
    return cost << 16 | pose;
  }

  const Seams& seams_;
  std::uint32_t neighbours_ = 0;
  std::uint32_t neighbour_[sides]{};
  std::uint32_t start_[sides]{};
  std::uint32_t pitch_[sides]{};
};

}  // namespace EVO_BUILD
}  // namespace evo::jigsaw
