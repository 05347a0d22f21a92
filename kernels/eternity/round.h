// One pass over the board: the parts of each leg in turn, and backtracking from those of the last. Ranks work in
// waves, a part to each.
#pragma once

#include <algorithm>
#include <functional>

#include "kernels/eternity/finishers.h"
#include "kernels/eternity/pools.h"

namespace evo::eternity {

struct RoundPlan {
  const Route* route = nullptr;
  OpeningPlan openings{};
  std::function<FinishPlan(const Positions& starts)> finish{};  // empty if nothing is to be finished
  std::optional<Cost> covers{};  // unless something is cut short, it finds the best board with up to this cost
};

// What some parts have done. It is one list of counts, so that ranks can add theirs up.
class RoundCounts {
 public:
  explicit RoundCounts(const Instance& instance) : counts_(first_score + instance.inner_edges() + 1) {}

  std::uint64_t& placements() { return counts_[0]; }
  std::uint64_t& signature() { return counts_[1]; }
  std::span<std::uint64_t> arrivals() { return all().subspan(first_arrival, counted_depths); }
  std::span<std::uint64_t> scores() { return all().subspan(first_score); }  // by cost
  std::span<std::uint64_t> all() { return counts_; }

  void add(const RoundCounts& more) {
    std::ranges::transform(counts_, more.counts_, counts_.begin(), std::plus());
  }
  void clear() { std::ranges::fill(counts_, 0); }

 private:
  static constexpr std::size_t first_arrival = 2;
  static constexpr std::size_t first_score = first_arrival + counted_depths;

  std::vector<std::uint64_t> counts_;
};

class Round : public BufferOwner {
 public:
  struct Room {
    Openings::Room part{};
    Pools::Room pools{};
    int leg_length = 0;
  };

  // Where it stands between two waves.
  struct Progress {
    Pools::State pools;
    std::uint32_t next_part;
  };

  Round(Device& device, const Instance& instance, const Route& shape, const Room& room);

  // The pools must hold what they did at `progress`.
  void begin(RoundPlan plan, Ranks& ranks, const Progress& progress);

  // A step of this rank's part, of about `seconds` at most, which adds the boards that it finds. True once the
  // part is done.
  bool work(double seconds, std::vector<Elite>& finds);

  // Of this rank's part, as far as it has come.
  [[nodiscard]] RoundCounts part_counts() const;
  [[nodiscard]] Cost aim() const { return aim_; }  // no_cost until it is being finished

  // Once this rank's part is done: the cost below which it has shown that there is no other board.
  [[nodiscard]] Cost searched_below() const;

  // All ranks call it together, once their parts are done. True if the round is over.
  bool end_wave();

  [[nodiscard]] Progress progress() const { return {pools_.state(), next_part_}; }

  // Has a checkpoint hold what is needed to go on from there.
  void keep(const Progress& progress) { pools_.keep(progress.pools); }

 private:
  enum class Phase : std::uint8_t { waiting, opening, finishing };

  [[nodiscard]] const Leg& leg() const { return plan_.openings.legs[pools_.state().leg]; }
  [[nodiscard]] std::uint32_t own_part() const { return next_part_ + ranks_->rank(); }
  [[nodiscard]] bool step(double seconds, std::vector<Elite>& finds);
  void start_part();
  [[nodiscard]] Leftovers leftovers_of_prefix() const;

  const Instance& instance_;
  Openings openings_;
  Finishers finishers_;
  Pools pools_;

  RoundPlan plan_;
  Ranks* ranks_ = nullptr;
  std::uint32_t next_part_ = 0;  // the first of this wave
  bool has_fitness_ = false;     // for this leg
  Phase phase_ = Phase::waiting;
  bool part_is_done_ = false;
  Cost aim_ = no_cost;
};

}  // namespace evo::eternity
