// A series' statistics.
#include "host/report/series_summary.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "host/process/console.h"
#include "puzzles/common/wording.h"

namespace evo {

bool is_success(const Puzzle& puzzle, const Outcome& outcome, const Json& fields) {
  constexpr double least_accuracy = 0.8;
  if (!outcome.accepted || !outcome.best) return false;
  return fields.contains(accuracy_field) ? fields[accuracy_field] >= least_accuracy
                                         : puzzle.warning(*outcome.best).empty();
}

void SeriesSummary::add(const Puzzle& puzzle, Outcome outcome) {
  Json fields;
  if (outcome.best) puzzle.describe(*outcome.best, fields);
  if (fields.contains(accuracy_field)) accuracies.push_back(fields[accuracy_field]);
  outcome.accepted = is_success(puzzle, outcome, fields);
  add(puzzle.scale(outcome.plan.settings), outcome);
}

void SeriesSummary::add(const Scale& scale, const Outcome& outcome) {
  ++runs;
  if (outcome.best) scores.push_back(scale.score(outcome.best->cost));
  if (!outcome.accepted) return;
  ++successes;
  seconds_to_success.push_back(outcome.standing.seconds_to_best);
}

std::string SeriesSummary::text(const Scale& scale, const Budget& budget) const {
  std::vector<std::vector<std::string>> rows{{"", "least", "quartile", "median", "quartile", "most"}};
  const auto add_row = [&](const std::string& name, const std::vector<double>& values, auto spell) {
    if (const auto spread = spread_of(values)) {
      rows.push_back({name, spell(spread->least), spell(spread->lower_quartile), spell(spread->median),
                      spell(spread->upper_quartile), spell(spread->most)});
    }
  };
  const bool has_goal = budget.target || scale.needs_perfect;
  add_row(scale.name, scores, readable_score);
  add_row("accuracy", accuracies, [](double share) { return fmt::format("{:.2f}%", 100 * share); });
  add_row(has_goal ? "time to target" : "time to best", seconds_to_success, readable_seconds);

  std::string heading = counted(runs, "run");
  if ((has_goal || successes < runs) && runs > 0) {
    heading += fmt::format(", of which {} succeeded ({:.0f}%)", successes, 100.0 * successes / runs);
  }
  return "\n" + heading + "\n" + (rows.size() > 1 ? table(rows) : "");
}

}  // namespace evo
