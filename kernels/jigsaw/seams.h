// The tables that say how well any two pieces meet.
#pragma once

#include "kernels/jigsaw/jigsaw.h"

namespace evo::jigsaw {

// A view of the tables. The number of pieces is itself a piece, `nothing`, which meets any other at no cost; so
// empty cells and margins need no test.
struct Seams {
  static constexpr int shortlist = 8;
  static constexpr std::uint32_t even = 256;     // the cost of a seam that is as good as its best rival
  static constexpr std::uint32_t worst = 16383;  // so that the four round a cell add up in 16 bits

  std::uint32_t nothing = 0;
  std::uint16_t* costs = nullptr;  // by axis, the west or north piece, and the east or south one
  Piece* candidates = nullptr;     // by piece and side: the `shortlist` cheapest there

  [[nodiscard]] EVO_BOTH std::uint32_t index(int axis, std::uint32_t first, std::uint32_t second) const {
    return (axis * (nothing + 1) + first) * (nothing + 1) + second;
  }

  // The cost of `other` on that side of `piece`.
  [[nodiscard]] EVO_BOTH std::uint32_t cost(std::uint32_t piece, int side, std::uint32_t other) const {
    return costs[side < west ? index(side, piece, other) : index(axis_of(side), other, piece)];
  }

  [[nodiscard]] EVO_BOTH std::uint32_t candidate(std::uint32_t piece, int side, int rank) const {
    return candidates[(piece * sides + side) * shortlist + rank];
  }
};

// An empty cell among its neighbours, with their rows and columns of the tables found once for all bidders.
class Hole {
 public:
  template <class NeighbourOn>
  EVO_BOTH Hole(const Seams& seams, NeighbourOn neighbour_on) : costs_(seams.costs) {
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

  [[nodiscard]] EVO_BOTH std::uint32_t neighbours() const { return neighbours_; }

  // Choosing, where indexing would send the array to a GPU's local memory.
  [[nodiscard]] EVO_BOTH std::uint32_t neighbour(int side) const {
    const std::uint32_t across = side < west ? neighbour_[east] : neighbour_[west];
    const std::uint32_t down = side < west ? neighbour_[south] : neighbour_[north];
    return axis_of(side) == 0 ? across : down;
  }

  // The piece's cost here, then the piece, as one key.
  [[nodiscard]] EVO_BOTH std::uint32_t bid(std::uint32_t piece) const {
    std::uint32_t cost = 0;
    EVO_UNROLL
    for (int side = 0; side < sides; ++side) cost += costs_[start_[side] + piece * pitch_[side]];
    return cost << 16 | piece;
  }

 private:
  const std::uint16_t* costs_;
  std::uint32_t neighbours_ = 0;
  std::uint32_t neighbour_[sides]{};
  std::uint32_t start_[sides]{};
  std::uint32_t pitch_[sides]{};
};

}  // namespace evo::jigsaw
