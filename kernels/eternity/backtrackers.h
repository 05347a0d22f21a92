// A team's depth-first searches, one to a lane. A step has no branch in it, so the same instructions serve every
// lane of a warp, and nothing is undone on the way back.
#pragma once

#include "kernels/device/team.h"
#include "kernels/eternity/finishers.h"

namespace evo::eternity {
inline namespace EVO_BUILD {

// A view of one search's memory. Each piece is stamped with its depth in the trail, and is free if that is not
// below the depth being filled. The stamps are small enough for a warp's shared memory.
template <int Lanes>
struct Backtracker {
  static constexpr std::uint16_t nowhere = 0xFFFF;

  Pending* stack;
  Candidate* trail;       // what was last placed at each depth; then the frontier that it started from
  std::uint16_t* stamps;  // by piece, `Lanes` apart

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
    std::uint16_t& evicted = stamps[trail[depth].piece() * Lanes];
    evicted |= -std::uint32_t{evicted == depth};
    stamps[taken.candidate.piece() * Lanes] = depth;
    trail[depth] = taken.candidate;

    const Level level = course.levels[next];
    const std::uint32_t spent =
        (Pending::spent_in(taken.state) + (taken.candidate.penalty() & if_placed)) & level.carried;
    const std::uint32_t group =
        (first_group(course, level, spent) & if_placed) | (taken.candidate.next_group() & ~if_placed);
    top += push_free(stack + top, course.groups[group], Pending::state_of(spent, next));
    return {next, spent, placed};
  }

  // `spent` must be within the allowance, which never falls.
  [[nodiscard]] EVO_DEVICE std::uint32_t first_group(const Course& course, const Level& level,
                                                     std::uint32_t spent) const {
    const std::uint32_t room = smaller<std::uint32_t>(level.allowance - spent, level.most_penalty);
    return group_for(level.lists, course.colours, room, trail[level.behind].ahead(), trail[level.below].above());
  }

  EVO_DEVICE std::uint32_t push_free(Pending* top, const Group group, std::uint32_t state) const {
    std::uint32_t pushed = 0;
    EVO_UNROLL
    for (int place = Group::size - 1; place >= 0; --place) {
      const bool free = stamps[group.places[place].piece() * Lanes] >= Pending::depth_in(state);
      if (Team<Lanes>::threads == 1 || free) top[pushed] = {group.places[place], state};
      pushed += free;
    }
    return pushed;
  }
};

template <int Lanes>
class Backtrackers {
 public:
  static std::uint32_t scratch_bytes(const Finishing& all) {
    return Scratch::bytes_for<std::uint16_t>(Lanes * stamp_count(all));
  }

  // What a team keeps from one slice to the next. It must start as zeros.
  static std::uint32_t memory_bytes(const Finishing& all) {
    return Scratch::bytes_for<Pending>(Lanes * stack_size(all)) +
           Scratch::bytes_for<Candidate>(Lanes * trail_size(all)) + scratch_bytes(all);
  }

  EVO_DEVICE Backtrackers(Team<Lanes> team, const Finishing& all, Lane* lanes, std::byte* memory, Scratch scratch)
      : team_(team), all_(all), lanes_(lanes), stamps_(scratch.take<std::uint16_t>(Lanes * stamp_count(all))) {
    Scratch kept(memory);
    stacks_ = kept.take<Pending>(Lanes * stack_size(all));
    trails_ = kept.take<Candidate>(Lanes * trail_size(all));
    kept_stamps_ = kept.take<std::uint16_t>(Lanes * stamp_count(all));
    team.copy(stamps_, kept_stamps_, Lanes * stamp_count(all));
  }

  EVO_DEVICE void suspend() const { team_.copy(kept_stamps_, stamps_, Lanes * stamp_count(all_)); }

  [[nodiscard]] EVO_DEVICE Placement placed(int lane, int depth) const {
    return backtracker(lane).trail[depth].placed();
  }

  // Sets the lane's `top`, which is left at zero only if there is nothing to try.
  EVO_DEVICE void start(int lane, Position position, std::uint32_t spent) const {
    const Backtracker<Lanes> search = backtracker(lane);
    const std::uint32_t pieces = all_.course.pieces;
    team_.for_each(stamp_count(all_), [&](std::uint32_t piece) {
      const bool used = piece < pieces ? position.is_used(piece) : piece == Candidate::blank_piece(pieces);
      search.stamps[piece * Lanes] = used ? 0 : search.nowhere;
    });
    team_.for_each(all_.starts.lines, [&](int line) {
      search.trail[pieces + line] = Candidate::of(0, position.frontier()[line], position.frontier()[line], 0);
    });
    team_.once([&] {
      const std::uint32_t group = search.first_group(all_.course, all_.course.levels[all_.starts.depth], spent);
      search.stack[0] = {Candidate::link(pieces, group), Pending::state_of(spent, all_.starts.depth)};
      lanes_[lane].top = 1;
    });
  }

  // Steps every running lane, until the steps are used up or some are due for attention. Returns those.
  EVO_DEVICE std::uint32_t search(std::uint32_t& steps) const {
    const std::uint32_t pieces = all_.course.pieces;
    PerLane<Backtracker<Lanes>> searches;
    PerLane<std::uint32_t> top, left;
    team_.for_lanes([&](int lane) {
      searches[lane] = backtracker(lane);
      top[lane] = lanes_[lane].top;
      left[lane] = all_.cap - lanes_[lane].placements;
    });
    std::uint32_t due = 0;
    do {
      due = team_.lanes_where([&](int lane) {
        if (top[lane] == 0) return false;
        const auto [depth, spent, placed] = searches[lane].step(all_.course, top[lane]);
        left[lane] -= placed;
        if (depth + counted_depths > pieces) [[unlikely]] {
          if (placed && lanes_[lane].arrive(pieces - depth, spent)) return true;
        }
        return smaller(top[lane], left[lane]) == 0;
      });
    } while (--steps > 0 && due == 0);
    team_.for_lanes([&](int lane) {
      lanes_[lane].top = top[lane];
      lanes_[lane].placements = all_.cap - left[lane];
    });
    return due;
  }

 private:
  template <class T>
  using PerLane = typename Team<Lanes>::template PerLane<T>;

  EVO_BOTH static int stack_size(const Finishing& all) {
    return all.course.pieces * (Group::size - 1) + Group::size;
  }
  EVO_BOTH static int trail_size(const Finishing& all) { return all.course.pieces + all.starts.lines + 1; }
  EVO_BOTH static int stamp_count(const Finishing& all) { return Candidate::link_piece(all.course.pieces) + 1; }

  [[nodiscard]] EVO_DEVICE Backtracker<Lanes> backtracker(int lane) const {
    return {stacks_ + lane * stack_size(all_), trails_ + lane * trail_size(all_), stamps_ + lane};
  }

  const Team<Lanes> team_;
  const Finishing& all_;
  Lane* const lanes_;
  std::uint16_t* const stamps_;
  Pending* stacks_;
  Candidate* trails_;
  std::uint16_t* kept_stamps_;
};

}  // namespace EVO_BUILD
}  // namespace evo::eternity
