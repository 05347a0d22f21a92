// The fitness of the last rows: the exact number of ways to pair off the sides that are left, colour by colour.
//
// A colour has m free sides, on pieces that are yet to be placed, and o bound ones, which cannot meet each other:
// the open sides of the frontier, and the inward sides of the frame's unplaced pieces. If a side may stay single
// at the weight z, which stands for a mismatch, the ways are
//
//   f(m, o) = z f(m, o − 1) + m f(m − 1, o − 1)       a bound side stays single, or takes a free one
//   f(m, 0) = z f(m − 1, 0) + (m − 1) f(m − 2, 0)     and so does a free side
//
// A position is charged −Σ ln f. Unlike a sum of weights, that sees a colour which runs short, and one whose sides
// have become odd in number.
#pragma once

#include "kernels/eternity/position.h"
#include "kernels/eternity/route.h"

namespace evo::eternity {

// A colour's m and o, as their place in the table of charges.
using SideCount = std::uint16_t;

// A position's counts, by colour, leave out the two open sides that its next cell will close. So each of its
// children differs from it in the colours of one piece alone. This is what closing them added to the charge.
EVO_BOTH int closing_charge(const std::int16_t* charges, const SideCount* counts, Colour behind, Colour below) {
  const int first = counts[behind], second = counts[below] + (behind == below && behind != rim);
  return charges[first] - charges[first + (behind != rim)] + charges[second] - charges[second + (below != rim)];
}

EVO_BOTH void close_sides(SideCount* counts, Colour behind, Colour below) {
  counts[behind] -= behind != rim;
  counts[below] -= below != rim;
}

// What one placement adds to the counts, modulo 2^16. No colour is listed twice but the rim, which gets nothing.
struct alignas(16) CountChanges {
  struct {
    std::uint16_t colour;
    SideCount amount;
  } changes[sides];

  [[nodiscard]] EVO_BOTH int charge(const std::int16_t* charges, const SideCount* counts) const {
    int sum = 0;
    EVO_UNROLL
    for (const auto [colour, amount] : changes)
      sum += charges[static_cast<SideCount>(counts[colour] + amount)] - charges[counts[colour]];
    return sum;
  }

  EVO_BOTH void add_to(SideCount* counts) const {
    EVO_UNROLL
    for (const auto [colour, amount] : changes) counts[colour] += amount;
  }
};

class Pairing {
 public:
  static constexpr float single_on_frame = 0.15F;  // z for the colours along the frame

  // Any route of the same shape may be used with it.
  Pairing(const Instance& instance, const Route& shape);

  // The counts fit the table from this depth on. With no frame, any side may stay single, and they are of no use.
  [[nodiscard]] int first_depth() const { return first_depth_; }

  // Of one position's counts.
  [[nodiscard]] int chunks() const { return chunks_; }

  // By count, with `single` as z for the inner colours, and `scale` nats of fitness to each nat.
  [[nodiscard]] std::vector<std::int16_t> charges(float single, float scale) const;

  // By byte of the used pieces, and its value: the counts of the pieces that it leaves. All of a position's add up
  // to its counts, but for the open sides, which add one each.
  [[nodiscard]] std::vector<Chunk> counts_by_byte() const;

  // By placement.
  [[nodiscard]] std::vector<CountChanges> changes(const Route& route) const;

 private:
  [[nodiscard]] SideCount weight_of(const Edges& piece, int side) const;

  const Instance& instance_;
  std::vector<int> classes_;  // by colour
  int first_depth_;
  int chunks_;
  int free_range_, bound_range_;  // one more than m and o can be
};

}  // namespace evo::eternity
