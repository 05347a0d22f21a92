// The search gives the chances for an amount of work.
#include "host/run/forecast.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace evo {

// The older mark is always between a quarter and a half of the way through the sitting.
void Forecaster::note(double seconds, std::uint64_t evaluations) {
  latest_ = {seconds, static_cast<double>(evaluations)};
  if (!first_) first_ = newer_ = latest_;
  if (seconds - first_->seconds > 2 * (newer_.seconds - first_->seconds)) older_ = std::exchange(newer_, latest_);
}

Forecast Forecaster::forecast(Search& search, const Scale& scale, const Budget& budget,
                              const Standing& now) const {
  const auto prospects = [&](double evaluations, std::uint64_t generations) {
    std::vector<Prospect> list;
    const std::map<Cost, double> chances = search.chances_within(evaluations, generations);
    for (const auto& [cost, chance] : std::views::reverse(chances)) list.push_back({scale.score(cost), chance});
    return list;
  };
  const double rate =
      (latest_.evaluations - older_.evaluations) / std::max(latest_.seconds - older_.seconds, 1e-6);
  Forecast forecast{.as_long_again = prospects(rate * now.seconds, never)};
  if (!budget.seconds && !budget.evaluations && !budget.generations) return forecast;

  constexpr double unbounded = 1e30;
  double evaluations = budget.seconds ? rate * (*budget.seconds - now.seconds) : unbounded;
  if (budget.evaluations)
    evaluations = std::min(evaluations, static_cast<double>(*budget.evaluations) - latest_.evaluations);
  const std::uint64_t generations = budget.generations.value_or(never);
  forecast.by_the_end =
      prospects(std::max(evaluations, 0.0), generations - std::min(generations, now.summary.generations));
  return forecast;
}

}  // namespace evo
