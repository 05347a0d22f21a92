// The grid of curves, and their weights. Nothing here affects a search, so it may use the C library's functions.
#include "kernels/eternity/forecast.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace evo::eternity {
namespace {

constexpr std::uint64_t least_rounds = 2;
constexpr double slim_chance = 0.001;

// The medians of the priors, which are log-normal, and the factors that are one deviation.
constexpr double usual_decay = 0.34, decay_deviation = 1.25;
constexpr double usual_spread = 0.13, spread_deviation = 1.2;

// A plan may be far worse than the others, and one such round must not decide the level.
constexpr double outliers = 0.001;

double normal_below(double deviations) { return std::erfc(-deviations / std::numbers::sqrt2) / 2; }

double log_effort(double effort) { return std::log(effort + 2); }

}  // namespace

struct RoundLog::Curve {
  double level, decay, spread;
  double weight;

  // That one round finds this cost or a lower one.
  [[nodiscard]] double chance(double effort, double cost) const {
    const double mean = level * std::pow(log_effort(effort), -decay);
    return normal_below((cost + 0.5 - mean) / (spread * std::sqrt(mean)));
  }
};

void RoundLog::add(double effort, Cost limit, Cost cost) {
  const Entry entry{effort, 1, limit, std::min(cost, limit)};
  size_ = std::min<std::uint64_t>(size_, entries_.size());
  if (size_ != 0) {
    Entry& last = entries_[size_ - 1];
    if (last.effort == effort && last.limit == limit && last.cost == entry.cost) return void(++last.rounds);
  }
  if (size_ == entries_.size()) std::shift_left(entries_.begin(), entries_.begin() + size_--, 1);
  entries_[size_++] = entry;
}

// The levels are those at which the last round's mean lies within a few spreads of the best.
std::vector<RoundLog::Curve> RoundLog::posterior(Cost best) const {
  constexpr int level_steps = 24;
  constexpr double level_step = 0.25;  // in spreads
  const std::span entries(entries_.data(), std::min<std::uint64_t>(size_, entries_.size()));
  std::vector<Curve> curves;
  for (int decay = -2; decay <= 2; ++decay) {
    for (int spread = -1; spread <= 1; ++spread) {
      for (int step = -level_steps / 2; step <= level_steps; ++step) {
        Curve curve{0, usual_decay * std::pow(decay_deviation, decay),
                    usual_spread * std::pow(spread_deviation, spread), -(decay * decay + spread * spread) / 2.0};
        const double mean = best + step * level_step * usual_spread * std::sqrt(best);
        curve.level = mean * std::pow(log_effort(entries.back().effort), curve.decay);
        for (const Entry& entry : entries) {
          const double up_to = entry.cost == entry.limit ? 1 : curve.chance(entry.effort, entry.cost);
          const double chance = up_to - curve.chance(entry.effort, entry.cost - 1.0);
          curve.weight += static_cast<double>(entry.rounds) * std::log(std::lerp(chance, 1, outliers));
        }
        curves.push_back(curve);
      }
    }
  }
  const double most = std::ranges::max(curves, {}, &Curve::weight).weight;
  double total = 0;
  for (Curve& curve : curves) total += curve.weight = std::exp(curve.weight - most);
  for (Curve& curve : curves) curve.weight /= total;
  std::erase_if(curves, [](const Curve& curve) { return curve.weight < slim_chance * slim_chance; });
  return curves;
}

std::map<Cost, double> RoundLog::chances(const std::vector<Batch>& coming, Cost floor, Cost best) const {
  if (size_ < least_rounds || best == 0) return {};
  const std::vector<Curve> curves = posterior(best);
  std::map<Cost, double> chances{{best, 1}};
  for (Cost cost = best; cost-- > 0 && chances.begin()->second >= slim_chance;) {
    double& chance = chances[cost];
    for (const Curve& curve : curves) {
      double miss = 1;
      for (const Batch& batch : coming)
        miss *= 1 - batch.certainty * (1 - std::pow(1 - curve.chance(batch.effort, cost), batch.rounds));
      if (cost >= floor) chance += curve.weight * (1 - miss);
    }
  }
  return chances;
}

}  // namespace evo::eternity
