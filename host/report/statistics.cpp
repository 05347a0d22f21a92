// Quantiles, moments and ranks.
#include "host/report/statistics.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace evo {

std::optional<Spread> spread_of(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  const auto count = static_cast<double>(values.size());
  const auto quantile = [&](double part) {
    const double place = part * (count - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], place - std::floor(place));
  };
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double deviation = values.front() == values.back() ? 0 : std::sqrt(squares / (count - 1));
  return Spread{values.front(), quantile(0.25), quantile(0.5), quantile(0.75), values.back(), mean, deviation};
}

double rank_test(const std::vector<double>& one, const std::vector<double>& other) {
  std::map<double, std::pair<double, double>> counts;
  for (const double value : one) ++counts[value].first;
  for (const double value : other) ++counts[value].second;
  if (one.empty() || other.empty() || counts.size() == 1) return 1;
  double wins = 0, others_below = 0, ties = 0;
  for (const auto& [value, count] : counts) {
    wins += count.first * (others_below + count.second / 2);
    others_below += count.second;
    const double tied = count.first + count.second;
    ties += tied * tied * tied - tied;
  }
  const auto pairs = static_cast<double>(one.size() * other.size()),
             all = static_cast<double>(one.size() + other.size());
  const double variance = pairs / 12 * (all + 1 - ties / (all * (all - 1)));
  return std::min(std::erfc((std::abs(wins - pairs / 2) - 0.5) / std::sqrt(2 * variance)), 1.0);
}

std::vector<double> holm_adjusted(const std::vector<double>& chances) {
  std::vector<std::size_t> order(chances.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t test) { return chances[test]; });
  std::vector<double> adjusted(chances.size());
  double so_far = 0, left = static_cast<double>(chances.size());
  for (const std::size_t test : order) adjusted[test] = so_far = std::clamp(chances[test] * left--, so_far, 1.0);
  return adjusted;
}

}  // namespace evo
