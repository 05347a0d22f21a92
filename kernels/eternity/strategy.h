// What each round attempts: a pure function of the options, of its plan, and of how the search has gone.
#pragma once

#include "kernels/eternity/plans.h"
#include "kernels/eternity/widths.h"

namespace evo::eternity {

// What is known of the least cost, at a round's start.
struct Bounds {
  Cost floor = 0;       // no board costs less
  Cost best = no_cost;  // one costs this
};

class Strategy {
 public:
  static constexpr Cost slack = 2;  // near misses by this much are finished and counted

  Strategy(const Instance& instance, const RoundOptions& options);

  // All of its routes have this one's shape.
  [[nodiscard]] const Route& shape() const { return ways_.front().route; }
  [[nodiscard]] const Widths& widths() const { return widths_; }
  [[nodiscard]] Round::Room room() const;

  // The first rounds choose their own aim and schedule, whatever was asked for.
  [[nodiscard]] bool is_warming_up(std::uint64_t round) const;

  // Whether that round is a beam search, which follows a plan. The others leave most to backtracking.
  [[nodiscard]] bool is_beam(std::uint64_t round, Bounds bounds) const;

  // In proportion to the placements that it will make.
  [[nodiscard]] double effort(std::uint64_t round) const;
  [[nodiscard]] double effort_before(std::uint64_t round) const;

  // If the round could reach a cost below this, it would.
  [[nodiscard]] Cost reported_below(std::uint64_t round, Bounds bounds) const {
    return std::min(aim(round, bounds) + 1, bounds.best);
  }

  // On a small board, chance matters more than the plan.
  [[nodiscard]] bool plans_are_worth_trials() const;

  // Under the usual constants, since a plan could raise its worth just by assuming that mismatches are cheap.
  [[nodiscard]] float worth_of(Plan plan) const;

  [[nodiscard]] RoundPlan beam_round(std::uint64_t round, Bounds bounds, const PlanPopulation& plans) const;
  [[nodiscard]] RoundPlan backtracking_round(const Summary& so_far, Bounds bounds) const;

  // Of one plan in the present heat. It finishes boards that are far worse than the best, so that they can be
  // counted.
  [[nodiscard]] RoundPlan trial(const PlanPopulation& plans, std::uint32_t number, Cost best) const;
  [[nodiscard]] static Cost trial_aim(Cost best) { return 2 * best + slack; }

 private:
  struct Way {
    Route route;
    TreeModel tree;
    TreeModel::Peak peak;
    double placements_per_solution;
    std::vector<Placement> prefix;
  };

  [[nodiscard]] static std::vector<Way> ways_in(const Instance& instance, const RoundOptions& options,
                                                Order order);
  [[nodiscard]] static std::vector<Way> best_ways(const Instance& instance, const RoundOptions& options);
  [[nodiscard]] const Way& way(std::uint64_t number) const { return ways_[number % ways_.size()]; }
  [[nodiscard]] MeanFieldModel model_of(const Plan& plan) const;
  [[nodiscard]] int plain_depth(const Way& way) const;
  [[nodiscard]] OpeningPlan beam(const Plan& plan, std::uint32_t width, int depth, std::uint32_t key) const;
  [[nodiscard]] bool is_easy() const;
  [[nodiscard]] bool may_backtrack(std::uint64_t round) const;
  [[nodiscard]] std::optional<Cost> provable(std::uint64_t round, Bounds bounds) const;
  [[nodiscard]] RoundPlan exhaustive_round(std::uint64_t round, Cost aim, Cost best) const;
  [[nodiscard]] Cost aim(std::uint64_t round, Bounds bounds) const;
  [[nodiscard]] std::optional<MismatchSchedule> given_schedule(std::uint64_t round) const;
  [[nodiscard]] FinishPlan end_game(Cost aim, Cost best, int depth, std::uint32_t key) const;
  [[nodiscard]] FinishPlan record_finish(const Summary& so_far, Bounds bounds, const Positions& starts) const;
  [[nodiscard]] std::uint32_t key(std::uint64_t round, std::uint8_t purpose) const;

  const Instance& instance_;
  const RoundOptions& options_;
  std::vector<Way> ways_;
  Widths widths_;
  std::vector<Colour> quota_colours_;
  std::vector<int> quota_;
  mutable std::vector<std::pair<Plan, MeanFieldModel>> recent_models_;
};

}  // namespace evo::eternity
