// One depth-first search, as a step with no branch in it: the same instructions serve every lane of a warp, and a
// CPU overlaps several searches with nothing to mispredict. Nothing is undone on the way back.
#pragma once

#include "kernels/device/team.h"
#include "kernels/eternity/course.h"
#include "kernels/eternity/position.h"
#include "kernels/eternity/sieve.h"

namespace evo::eternity {
inline namespace EVO_BUILD {

// Which pieces are used, as the depth of each in the trail: one is free if that is not below the depth being
// filled. It is small enough for a warp's shared memory.
template <int Lanes>
class Stamps {
 public:
  EVO_BOTH static std::uint32_t marks_per_lane(std::uint32_t pieces) { return Candidate::link_piece(pieces) + 1; }

  Stamps() = default;
  EVO_DEVICE Stamps(std::uint16_t* marks, int lane, std::uint32_t /*pieces*/) : depths_(marks + lane) {}

  EVO_DEVICE void load(Team<Lanes> team, Position start, std::uint32_t /*depth*/, std::uint32_t pieces) const {
    team.for_each(static_cast<int>(marks_per_lane(pieces)), [&](std::uint32_t piece) {
      const bool used = piece < pieces ? start.is_used(piece) : piece == Candidate::blank_piece(pieces);
      depths_[piece * Lanes] = used ? 0 : nowhere;
    });
  }

  EVO_DEVICE void place(Candidate piece, Candidate evicted, std::uint32_t depth, std::uint32_t /*next*/) const {
    std::uint16_t& stale = depths_[evicted.piece() * Lanes];
    stale |= -std::uint32_t{stale == depth};
    depths_[piece.piece() * Lanes] = depth;
  }

  EVO_DEVICE std::uint32_t push_free(Pending* top, const Group group, std::uint32_t state,
                                     std::uint32_t /*pieces*/) const {
    std::uint32_t pushed = 0;
    EVO_UNROLL
    for (int place = Group::size - 1; place >= 0; --place) {
      const bool free = depths_[group.places[place].piece() * Lanes] >= Pending::depth_in(state);
      if (Team<Lanes>::threads == 1 || free) top[pushed] = {group.places[place], state};
      pushed += free;
    }
    return pushed;
  }

 private:
  static constexpr std::uint16_t nowhere = 0xFFFF;

  std::uint16_t* depths_;  // by piece, then lane
};

#ifdef EVO_HAS_SIEVE
// Which pieces are used, as a set of bits for each depth.
template <int Lanes>
class Masks {
 public:
  static std::uint32_t marks_per_lane(std::uint32_t pieces) { return (pieces + 1) * marks_per_mask; }

  Masks() = default;
  EVO_DEVICE Masks(std::uint16_t* marks, int lane, std::uint32_t pieces)
      : masks_(marks + lane * marks_per_lane(pieces)) {}

  EVO_DEVICE void load(Team<Lanes> /*team*/, Position start, std::uint32_t depth, std::uint32_t /*pieces*/) const {
    Sieve(start.used()).store(at(depth));
  }

  EVO_DEVICE void place(Candidate piece, Candidate /*evicted*/, std::uint32_t depth, std::uint32_t next) const {
    Sieve used(at(depth));
    used.use(piece.piece());
    used.store(at(next));
  }

  EVO_DEVICE std::uint32_t push_free(Pending* top, const Group& group, std::uint32_t state,
                                     std::uint32_t pieces) const {
    const std::uint32_t open = Sieve(at(Pending::depth_in(state))).open_places(group, pieces);
    Sieve::write_tagged(top, group, open, state);
    return count_ones(open);
  }

 private:
  static constexpr std::uint32_t marks_per_mask = most_sieved_pieces / 16;

  [[nodiscard]] EVO_DEVICE std::uint16_t* at(std::size_t depth) const { return masks_ + depth * marks_per_mask; }

  std::uint16_t* masks_;
};
#endif

// A view of a search's memory.
template <class Used>
struct Backtracker {
  Pending* stack;
  Candidate* trail;  // what was last placed at each depth; then the frontier that it started from
  Used used;

  struct Move {
    std::uint32_t depth;  // now reached
    std::uint32_t spent;
    bool placed;  // or else a link was followed
  };

  // Takes the top candidate, and pushes the free ones of its next cell. `top` must not be zero.
  EVO_DEVICE Move step(const Course& course, std::uint32_t& top) const {
    const Pending taken = stack[--top];
    const std::uint32_t depth = Pending::depth_in(taken.state);

    // A link passes through the trail like a piece, and leaves the depth and the sum as they were.
    const bool placed = taken.candidate.piece() != Candidate::link_piece(course.pieces);
    const std::uint32_t if_placed = -std::uint32_t{placed};
    const std::uint32_t next = depth + placed;
    used.place(taken.candidate, trail[depth], depth, next);
    trail[depth] = taken.candidate;

    const Level level = course.levels[next];
    const std::uint32_t spent =
        (Pending::spent_in(taken.state) + (taken.candidate.penalty() & if_placed)) & level.carried;
    const std::uint32_t group =
        (first_group(course, level, spent) & if_placed) | (taken.candidate.next_group() & ~if_placed);
    top += used.push_free(stack + top, course.groups[group], Pending::state_of(spent, next), course.pieces);
    return {next, spent, placed};
  }

  // `spent` must be within the allowance, which never falls.
  [[nodiscard]] EVO_DEVICE std::uint32_t first_group(const Course& course, const Level& level,
                                                     std::uint32_t spent) const {
    const std::uint32_t room = smaller<std::uint32_t>(level.allowance - spent, level.most_penalty);
    return group_for(level.lists, course.colours, room, trail[level.behind].ahead(), trail[level.below].above());
  }
};

}  // namespace EVO_BUILD
}  // namespace evo::eternity
