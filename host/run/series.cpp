// Running a series, and its statistics.
#include "host/run/series.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/run/console.h"
#include "host/run/json_lines.h"
#include "host/run/result.h"
#include "host/run/wording.h"

namespace evo {
namespace {

Outcome run_member(const Context& context, Plan plan, std::uint32_t index, const RunDirectory* series) {
  plan.settings.seed += index;
  plan.runs = 1;
  plan.output.clear();
  if (series == nullptr) return start_run(context, plan);
  const std::filesystem::path path = series->member(plan.settings.seed);
  if (!RunDirectory::holds_run(path)) return start_run(context, plan, path);
  RunDirectory directory = RunDirectory::claim(path);
  plan.budget = directory.plan().budget;  // it may have been taken further alone
  return resume_run(context, plan, std::move(directory));
}

void add(SeriesSummary& summary, const Scale& scale, const Outcome& outcome) {
  ++summary.runs;
  if (outcome.best) summary.scores.push_back(scale.score(outcome.best->cost));
  if (!outcome.accepted) return;
  ++summary.successes;
  summary.seconds_to_success.push_back(outcome.standing.seconds_to_best);
}

std::string summary_text(const SeriesSummary& summary, const Scale& scale, const Budget& budget) {
  std::vector<std::vector<std::string>> rows{{"", "least", "quartile", "median", "quartile", "most"}};
  const auto add_row = [&](const std::string& name, const std::vector<double>& values, auto spell) {
    if (const auto spread = spread_of(values)) {
      rows.push_back({name, spell(spread->least), spell(spread->lower_quartile), spell(spread->median),
                      spell(spread->upper_quartile), spell(spread->most)});
    }
  };
  const bool has_goal = budget.target || scale.needs_perfect;
  add_row(scale.name, summary.scores, readable_score);
  add_row(has_goal ? "time to target" : "time to best", summary.seconds_to_success, readable_seconds);

  std::string heading = counted(summary.runs, "run");
  if (has_goal && summary.runs > 0) {
    heading += fmt::format(", of which {} succeeded ({:.0f}%)", summary.successes,
                           100.0 * summary.successes / summary.runs);
  }
  return "\n" + heading + "\n" + (rows.size() > 1 ? table(rows) : "");
}

}  // namespace

std::optional<Spread> spread_of(std::vector<double> values) {
  if (values.empty()) return std::nullopt;
  std::ranges::sort(values);
  const auto quantile = [&](double part) {
    const double place = part * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], place - std::floor(place));
  };
  return Spread{values.front(), quantile(0.25), quantile(0.5), quantile(0.75), values.back()};
}

ExitStatus run_series(const Context& context, const Plan& plan, const RunDirectory* directory) {
  const Scale scale = context.puzzle.scale(plan.settings);
  SeriesSummary summary;
  Cost written = no_cost;
  for (std::uint32_t index = 0; index < plan.runs; ++index) {
    Outcome outcome = run_member(context, plan, index, directory);
    if (outcome.best && outcome.best->cost < written) {
      written = outcome.best->cost;
      write_output(context.puzzle, plan.output, outcome);
    }
    const bool cut_short = outcome.ending == Ending::signal || !outcome.disk_failure.empty();
    if (!cut_short) add(summary, scale, outcome);

    const bool last = cut_short || index + 1 == plan.runs;
    print_beside(plan.output, context.options.json ? result_json(context, outcome, last ? &summary : nullptr)
                                                   : closing_line(scale, outcome) +
                                                         (last ? summary_text(summary, scale, plan.budget) : ""));
    if (const auto status = interruption(context.options, outcome)) return *status;
  }
  return summary.successes > 0 ? ExitStatus::done : ExitStatus::no_answer;
}

}  // namespace evo
