// Runs take their rows at different moments, so all are read off at the same few.
#include "host/report/convergence.h"

#include <algorithm>
#include <cmath>

#include "host/report/chart.h"
#include "host/report/page.h"
#include "host/report/statistics.h"

namespace evo {
namespace {

using Effort = double (*)(const HistoryRow&);

// From the moment when every run has a score.
Curve median_curve(Histories group, Effort effort) {
  constexpr int steps = 100;
  for (std::vector<HistoryRow>& rows : group.runs) {
    if (rows.size() > 1 && rows.back().evaluations != 0)  // within the first generation, none have been counted
      std::erase_if(rows, [](const HistoryRow& row) { return row.evaluations == 0; });
  }
  std::erase_if(group.runs, [](const auto& rows) { return rows.empty(); });
  Curve curve{group.name};
  if (group.runs.empty()) return curve;
  double first = 1, last = 1;
  for (const std::vector<HistoryRow>& rows : group.runs) {
    first = std::max(first, effort(rows.front()));
    last = std::max(last, effort(rows.back()));
  }
  std::vector<Curve::Point> upper;
  for (int step = 0; step <= steps; ++step) {
    const double spent = step == steps ? last : first * std::pow(last / first, static_cast<double>(step) / steps);
    std::vector<double> scores;
    scores.reserve(group.runs.size());
    for (const std::vector<HistoryRow>& rows : group.runs)
      scores.push_back(std::ranges::upper_bound(rows.begin() + 1, rows.end(), spent, {}, effort)[-1].best);
    const Spread spread = spread_of(scores).value_or(Spread{});
    curve.points.push_back({spent, spread.median});
    curve.band.push_back({spent, spread.lower_quartile});
    upper.push_back({spent, spread.upper_quartile});
  }
  curve.band.insert(curve.band.end(), upper.rbegin(), upper.rend());
  return curve;
}

std::string median_chart(const std::vector<Histories>& groups, const Scale& scale, const char* unit,
                         Effort effort) {
  constexpr double widest_linear_range = 30;
  Chart chart{.x_label = unit,
              .y_label = scale.name + (scale.per_cost > 0 ? " (lower is better)" : " (higher is better)"),
              .curves = {},
              .logarithmic_x = true};
  std::vector<double> scores;
  for (const Histories& group : groups) {
    for (const Curve::Point& point : chart.curves.emplace_back(median_curve(group, effort)).band)
      scores.push_back(point.y);
  }
  const std::optional<Spread> range = spread_of(scores);
  if (!range) return "";
  chart.logarithmic_y = range->least >= 1 && range->most > widest_linear_range * range->least;
  return to_svg(chart);
}

}  // namespace

std::string convergence_sections(const std::vector<Histories>& groups, const Scale& scale) {
  const Effort evaluations = [](const HistoryRow& row) { return static_cast<double>(row.evaluations); };
  const Effort milliseconds = [](const HistoryRow& row) { return 1000 * row.seconds; };
  return section("Median and quartiles, by evaluations", median_chart(groups, scale, "evaluations", evaluations)) +
         section("Median and quartiles, by time", median_chart(groups, scale, "milliseconds", milliseconds));
}

}  // namespace evo
