// The finishers' kernel: every lane steps its own search, and the whole team attends to one that needs a new
// position or has completed a board.
#include "kernels/eternity/finishers.h"

#include "kernels/device/atomic.h"
#include "kernels/device/launch.h"
#include "kernels/eternity/backtrackers.h"
#include "kernels/eternity/vector_backtrackers.h"

namespace evo::eternity {
namespace {

constexpr int lanes = finisher_lanes(this_backend);

template <class Searches>
class TeamJobs {
 public:
  using Team = evo::Team<lanes>;

  EVO_DEVICE TeamJobs(Team team, const Finishing& all, std::uint32_t number, Scratch scratch)
      : team_(team),
        all_(all),
        number_(number),
        lanes_(all.lanes + number * lanes),
        searches_(team, all, lanes_, all.memory + std::size_t{number} * all.team_bytes, scratch) {}

  EVO_DEVICE void work() {
    std::uint32_t due = no_key<std::uint32_t> >> (32 - lanes);
    for (std::uint32_t steps = all_.steps; steps > 0 && attend_to(due);) due = searches_.search(steps);
    searches_.suspend();
    team_.for_lanes([&](int lane) { add_up_slice(lanes_[lane]); });
  }

 private:
  // False if the team must rest: it has a board to hand in, or no work.
  EVO_DEVICE bool attend_to(std::uint32_t due) const {
    for (; due != 0; due &= due - 1) {
      const int lane = lowest_one(due);
      const Lane& state = lanes_[lane];
      if (state.completed != 0 && hand_in(lane)) return false;
      if (state.top != 0 && state.placements != all_.cap) continue;
      do change_job(lane);
      while (state.job != 0 && state.top == 0);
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
      if (cost == 0 && !all_.exhaustive) state.top = 0;
      if (!worth) return;
      const Positions& starts = all_.starts;
      Placement* const board = all_.boards + std::size_t{number_} * all_.course.pieces;
      for (std::uint32_t depth = starts.depth; depth < all_.course.pieces; ++depth) {
        board[all_.cells[depth]] = searches_.placed(lane, depth);
      }
      starts.history.trace(state.job - 1, starts.depth, all_.cells, board);
      all_.found[number_] = cost + 1;
      atomic_add(all_.tally->finds, 1);
    });
    return worth;
  }

  EVO_DEVICE void change_job(int lane) const {
    Lane& state = lanes_[lane];
    team_.once([&] {
      if (state.job != 0) add_up_job(state);
      if (state.job == state.last_job) {
        state.job = take_tickets(all_.tally->tickets, all_.jobs_per_ticket);
        state.last_job = smaller(state.job + all_.jobs_per_ticket, all_.starts.count);
      }
      if (++state.job > all_.starts.count) state.job = state.last_job = 0;
      state.top = state.placements = 0;
      state.best = no_cost;
    });
    if (state.job != 0) load(lane, all_.starts[state.job - 1]);
  }

  // A position that is already past its allowance has nothing to try.
  EVO_DEVICE void load(int lane, Position start) const {
    const std::uint32_t allowance = all_.course.levels[all_.starts.depth].allowance;
    const auto charge = [&](int piece) { return start.is_used(piece) ? all_.charges[piece] : 0U; };
    const std::uint32_t spent =
        all_.charges == nullptr ? start.breaks() : smaller(team_.sum(all_.course.pieces, charge), allowance);
    if (spent <= allowance) searches_.start(lane, start, spent);
  }

  EVO_DEVICE void add_up_job(Lane& state) const {
    state.earlier_placements += state.placements;
    state.signature += hash64(all_.starts[state.job - 1].lineage(), state.placements);
    ++state.jobs_done;
    if (state.placements == all_.cap) atomic_add(all_.tally->capped, 1);
    if (state.best != no_cost) atomic_add(all_.scores[state.best], 1);
  }

  EVO_DEVICE void add_up_slice(Lane& state) const {
    atomic_add(all_.tally->placements, state.earlier_placements + state.placements);
    atomic_add(all_.tally->signature, state.signature);
    atomic_add(all_.tally->jobs_done, state.jobs_done);
    state.earlier_placements = -std::int64_t{state.placements};
    state.signature = state.jobs_done = 0;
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
  const Searches searches_;
};

template <class Searches>
struct Finish {
  static constexpr int team_width = lanes;
  Finishing all;

  [[nodiscard]] std::uint32_t scratch_bytes() const { return Searches::scratch_bytes(all); }
  [[nodiscard]] FinisherNeeds needs() const {
    return {Searches::memory_bytes(all), !std::is_same_v<Searches, Backtrackers<lanes>>};
  }

  EVO_DEVICE void operator()(Team<lanes> team, std::uint32_t number, Scratch scratch) const {
    TeamJobs<Searches>(team, all, number, scratch).work();
  }
};

template <class Call>
auto with_best_kernel(const Finishing& all, Call call) {
#ifdef EVO_HAS_SIEVE
  if (all.course.pieces <= most_sieved_pieces) return call(Finish<VectorBacktrackers<lanes>>{all});
#endif
  return call(Finish<Backtrackers<lanes>>{all});
}

}  // namespace

template <>
FinisherNeeds finisher_needs<this_backend>(Device& /*device*/, const Finishing& finishing) {
  return with_best_kernel(finishing, [](const auto& kernel) { return kernel.needs(); });
}

template <>
std::uint32_t resident_finishers<this_backend>(Device& device, const Finishing& finishing) {
  return with_best_kernel(finishing, [&](const auto& kernel) { return resident_teams(device, kernel); });
}

template <>
void run_finishers<this_backend>(Device& device, const Finishing& finishing, std::uint32_t teams) {
  with_best_kernel(finishing, [&](const auto& kernel) { run_jobs(device, {0, teams}, kernel); });
}

}  // namespace evo::eternity
