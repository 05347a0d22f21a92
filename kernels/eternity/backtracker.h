// One depth-first search, as a step with no branch in it: the same instructions serve every lane of a warp, and a
// CPU overlaps several searches with nothing to mispredict.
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
  std::uint32_t state;  // the sum of penalties before it << 16 | its depth
};

// A view of a search's memory, `Stride` searches sharing `placed_at`.
//
// Nothing is undone on the way back. The trail keeps what was last placed at each depth, and `placed_at` the depth
// of each piece in it; so a piece is free if that is not below the depth being filled. The opening's pieces are at
// 0.
template <int Stride>
struct Backtracker {
  static constexpr std::uint16_t nowhere = 0xFFFF;

  Pending* stack;
  Candidate* trail;  // by depth; then the opening's frontier
  std::uint16_t* placed_at;

  struct Move {
    std::uint32_t depth;  // now reached
    std::uint32_t spent;
    bool placed;  // or else a link was followed
  };

  // Takes the top candidate, and pushes the free ones of its next cell. `top` must not be zero.
  EVO_BOTH Move step(const Course& course, std::uint32_t& top) const {
    const Pending taken = stack[--top];
    const std::uint32_t depth = taken.state & 0xFFFF;
    const std::uint32_t piece = taken.candidate.piece();
    std::uint16_t& evicted = placed_at[trail[depth].piece() * Stride];
    evicted |= -std::uint32_t{evicted == depth};
    placed_at[piece * Stride] = depth;
    trail[depth] = taken.candidate;

    // A link passes through the trail like a piece, and leaves the depth and the sum as they were.
    const bool placed = piece != Candidate::link_piece(course.pieces);
    const std::uint32_t if_placed = -std::uint32_t{placed};
    const std::uint32_t next = depth + placed;
    const Level level = course.levels[next];
    const std::uint32_t spent = ((taken.state >> 16) + (taken.candidate.penalty() & if_placed)) & level.carried;
    const std::uint32_t group =
        (first_group(course, level, spent) & if_placed) | (taken.candidate.next_group() & ~if_placed);

    const Group candidates = course.groups[group];
    EVO_UNROLL
    for (int place = Group::size - 1; place >= 0; --place) {
      stack[top] = {candidates.places[place], spent << 16 | next};
      top += placed_at[candidates.places[place].piece() * Stride] >= next;
    }
    return {next, spent, placed};
  }

  // `spent` must be within the allowance, which never falls.
  [[nodiscard]] EVO_BOTH std::uint32_t first_group(const Course& course, const Level& level,
                                                   std::uint32_t spent) const {
    const std::uint32_t room = smaller<std::uint32_t>(level.allowance - spent, level.most_penalty);
    return group_for(level.lists, course.colours, room, trail[level.behind].ahead(), trail[level.below].above());
  }
};

}  // namespace evo::eternity
