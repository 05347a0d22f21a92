// The finishers' kernel: every lane steps its own search, and the whole team attends to one that needs a new
// opening or has completed a board.
#include "kernels/eternity/finishers.h"

#include "kernels/device/atomic.h"
#include "kernels/device/launch.h"

namespace evo::eternity {
namespace {

constexpr int lanes = finisher_lanes(this_backend);

class Crew {
 public:
  using Team = evo::Team<lanes>;

  EVO_DEVICE Crew(Team team, const Finishing& all, std::uint32_t number, Scratch scratch)
      : team_(team),
        all_(all),
        number_(number),
        lanes_(all.lanes + number * lanes),
        stacks_(all.stacks + std::size_t{number} * lanes * all.stack_size()),
        trails_(all.trails + std::size_t{number} * lanes * all.trail_size()),
        placed_at_(scratch.take<std::uint16_t>(all.all_pieces() * lanes)) {}

  EVO_DEVICE void work() {
    const auto depths = static_cast<int>(all_.all_pieces() * lanes);
    std::uint16_t* const kept = all_.placed_at + std::size_t{number_} * depths;
    team_.copy(placed_at_, kept, depths);
    std::uint32_t due = no_key<std::uint32_t> >> (32 - lanes);
    for (std::uint32_t steps = all_.steps; steps > 0 && attend_to(due);) due = search(steps);
    team_.copy(kept, placed_at_, depths);
    team_.for_lanes([&](int lane) { add_up_arrivals(lanes_[lane]); });
  }

 private:
  [[nodiscard]] EVO_DEVICE Backtracker<lanes> backtracker(int lane) const {
    return {stacks_ + lane * all_.stack_size(), trails_ + lane * all_.trail_size(), placed_at_ + lane};
  }

  // Steps every running lane, until the steps are used up or some are due for attention. Returns those.
  EVO_DEVICE std::uint32_t search(std::uint32_t& steps) const {
    const std::uint32_t pieces = all_.course.pieces;
    Team::PerLane<Backtracker<lanes>> searches;
    Team::PerLane<std::uint32_t> top, left;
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
          lanes_[lane].arrivals[depth + counted_depths - pieces - 1] += placed;
          if (depth == pieces) lanes_[lane].completed = spent + 1;
          if (depth == pieces) return true;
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

  // False if the team must rest: it has a board to hand in, or no work.
  EVO_DEVICE bool attend_to(std::uint32_t due) const {
    for (; due != 0; due &= due - 1) {
      const int lane = lowest_one(due);
      if (lanes_[lane].completed != 0 && hand_in(lane)) return false;
      if (lanes_[lane].top == 0 || lanes_[lane].placements == all_.cap) change_job(lane);
    }
    return team_.lanes_where([&](int lane) { return lanes_[lane].top != 0; }) != 0;
  }

  // Whether the board was worth it.
  [[nodiscard]] EVO_DEVICE bool hand_in(int lane) const {
    Lane& state = lanes_[lane];
    const Cost cost = state.completed - 1;
    const bool worth = cost < smaller(state.best, all_.to_beat) || cost < all_.to_keep;
    team_.once([&] {
      state.completed = 0;
      state.best = smaller(state.best, cost);
      if (cost == 0) state.top = 0;
      if (!worth) return;
      const OpeningsView& openings = all_.openings;
      Placement* const board = all_.boards + std::size_t{number_} * all_.course.pieces;
      for (std::uint32_t depth = openings.depth; depth < all_.course.pieces; ++depth) {
        board[all_.cells[depth]] = backtracker(lane).trail[depth].placed();
      }
      std::uint32_t ancestor = state.job - 1;
      for (int depth = openings.depth - 1; depth >= 0; --depth) {
        const std::size_t entry = std::size_t{openings.most} * depth + ancestor;
        board[all_.cells[depth]] = openings.placements[entry];
        ancestor = openings.parents[entry];
      }
      all_.found[number_] = cost + 1;
      atomic_add(all_.tally->finds, 1);
    });
    return worth;
  }

  EVO_DEVICE void change_job(int lane) const {
    Lane& state = lanes_[lane];
    team_.once([&] {
      if (state.job != 0) add_up_job(state);
      const std::uint32_t ticket = take_ticket(all_.tally->tickets);
      state.job = ticket < all_.openings.count ? ticket + 1 : 0;
      state.top = state.placements = 0;
      state.best = no_cost;
    });
    if (state.job != 0) load(lane, all_.openings.layout.at(all_.openings.records, state.job - 1));
  }

  EVO_DEVICE void load(int lane, Chunk* opening) const {
    const Backtracker<lanes> search = backtracker(lane);
    const OpeningLayout& layout = all_.openings.layout;
    const std::uint32_t pieces = all_.course.pieces;
    team_.for_each(static_cast<int>(all_.all_pieces()), [&](int piece) {
      search.placed_at[piece * lanes] = OpeningLayout::is_used(opening, piece) ? 0 : search.nowhere;
    });
    team_.for_each(layout.lines(), [&](int line) {
      const Colour colour = layout.frontier(opening)[line];
      search.trail[pieces + line] = Candidate::of(0, colour, colour, 0);
    });
    const Level level = all_.course.levels[all_.openings.depth];
    const auto charge = [&](int piece) {
      return OpeningLayout::is_used(opening, piece) ? all_.charges[piece] : 0U;
    };
    const std::uint32_t spent =
        all_.charges == nullptr ? 0 : smaller<std::uint32_t>(team_.sum(pieces, charge), level.allowance);
    team_.once([&] {
      search.stack[0] = {Candidate::link(pieces, search.first_group(all_.course, level, spent)),
                         spent << 16 | all_.openings.depth};
      lanes_[lane].top = 1;
    });
  }

  EVO_DEVICE void add_up_job(const Lane& state) const {
    const Losses losses = OpeningLayout::losses(all_.openings.layout.at(all_.openings.records, state.job - 1));
    FinishTally& tally = *all_.tally;
    atomic_add(tally.placements, state.placements);
    atomic_add(tally.signature, hash64(std::uint64_t{losses.sides} << 32 | state.placements, state.job));
    atomic_add(tally.jobs_done, 1);
    if (state.best != no_cost) atomic_add(all_.scores[state.best], 1);
  }

  EVO_DEVICE void add_up_arrivals(Lane& state) const {
    EVO_UNROLL
    for (int depth = 0; depth < counted_depths; ++depth) {
      if (state.arrivals[depth] != 0) atomic_add(all_.tally->arrivals[depth], state.arrivals[depth]);
      state.arrivals[depth] = 0;
    }
  }

  const Team team_;
  const Finishing& all_;
  const std::uint32_t number_;
  Lane* const lanes_;
  Pending* const stacks_;
  Candidate* const trails_;
  std::uint16_t* const placed_at_;  // by piece, then lane
};

struct Finish {
  static constexpr int team_width = lanes;
  Finishing all;

  [[nodiscard]] std::uint32_t scratch_bytes() const {
    return Scratch::bytes_for<std::uint16_t>(all.all_pieces() * lanes);
  }

  EVO_DEVICE void operator()(Team<lanes> team, std::uint32_t number, Scratch scratch) const {
    Crew(team, all, number, scratch).work();
  }
};

}  // namespace

template <>
void run_finishers<this_backend>(Device& device, const Finishing& finishing, std::uint32_t teams) {
  run_jobs(device, {0, teams}, Finish{finishing});
}

}  // namespace evo::eternity
