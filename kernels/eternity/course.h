// What a depth-first search reads, and what it keeps on its stack.
#pragma once

#include "kernels/eternity/candidates.h"

namespace evo::eternity {

// What a search must know of the cell at one depth. Mismatches and the record method's quota are one mechanism:
// a piece has a penalty, and a depth an allowance for their sum.
struct alignas(16) Level {
  std::uint32_t lists;
  std::uint16_t behind, below;  // places in the trail
  std::uint16_t allowance;
  std::uint16_t most_penalty;
  std::uint32_t carried;  // a mask on the sum so far: zero where the quota ends, and mismatches begin
};

struct Course {
  const Level* levels;  // by depth, and one more with empty lists
  const Group* groups;
  std::uint32_t pieces;
  std::uint32_t colours;
};

// A candidate that was free when its cell was reached, and waits for its turn.
struct alignas(8) Pending {
  Candidate candidate;
  std::uint32_t state;  // its depth, and the sum of penalties before it

  EVO_BOTH static std::uint32_t state_of(std::uint32_t spent, std::uint32_t depth) { return spent << 16 | depth; }
  EVO_BOTH static std::uint32_t depth_in(std::uint32_t state) { return state & 0xFFFF; }
  EVO_BOTH static std::uint32_t spent_in(std::uint32_t state) { return state >> 16; }
};

}  // namespace evo::eternity
