// The fields of results, statuses and devices.
#include "host/report/json_lines.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "host/report/series_summary.h"
#include "host/report/status.h"
#include "puzzles/common/wording.h"

namespace evo {
namespace {

double to_microseconds(double seconds) { return std::round(seconds * 1e6) / 1e6; }

Json spread_json(const std::vector<double>& values) {
  const std::optional<Spread> spread = spread_of(values);
  if (!spread) return nullptr;
  return {{"least", spread->least},
          {"lower_quartile", spread->lower_quartile},
          {"median", spread->median},
          {"upper_quartile", spread->upper_quartile},
          {"most", spread->most}};
}

Json series_json(const SeriesSummary& series) {
  return {{"runs", series.runs},
          {"successes", series.successes},
          {"success_rate", series.runs > 0 ? Json(static_cast<double>(series.successes) / series.runs) : Json()},
          {"score", spread_json(series.scores)},
          {"accuracy", spread_json(series.accuracies)},
          {"seconds_to_target", spread_json(series.seconds_to_success)}};
}

Json rank_json(const RankReport& rank) {
  return {{"host", rank.host},
          {"device", rank.device},
          {"islands", rank.islands},
          {"cpu_seconds", to_microseconds(rank.cpu_seconds)},
          {"seconds_waited", to_microseconds(rank.traffic.seconds_waited)},
          {"calls", rank.traffic.calls},
          {"bytes_sent", rank.traffic.bytes_sent}};
}

}  // namespace

std::string result_json(const Context& context, const Outcome& outcome, const SeriesSummary* series) {
  const Plan& plan = outcome.plan;
  const Standing& standing = outcome.standing;
  const DeviceInfo& device = context.device.info();
  Json fields{{"version", EVO_VERSION},
              {"puzzle", plan.puzzle},
              {"input", plan.input},
              {"device", device.id},
              {"device_name", device.name},
              {"threads", device.is_gpu() ? 1 : device.units},
              {"method", plan.settings.method},
              {"seed", plan.settings.seed},
              {"population", plan.settings.population},
              {"settings", settings_json(plan)},
              {"generations", standing.summary.generations},
              {"evaluations", standing.summary.evaluations},
              {"seconds", to_microseconds(standing.seconds)},
              {"setup_seconds", to_microseconds(context.setup_seconds)},
              {"cpu_seconds", to_microseconds(standing.cpu_seconds)},
              {"seconds_to_best", outcome.best ? Json(to_microseconds(standing.seconds_to_best)) : Json()},
              {"stop", name_of(outcome.ending)},
              {"signature", hexadecimal(standing.summary.signature)},
              {"run_dir", outcome.directory.empty() ? Json() : Json(outcome.directory.string())},
              {"cost", nullptr},
              {"score", nullptr}};
  if (outcome.best) {
    fields["cost"] = outcome.best->cost;
    fields["score"] = number_json(context.puzzle.scale(plan.settings).score(outcome.best->cost));
    context.puzzle.describe(*outcome.best, fields);
  }
  fields["success"] = is_success(context.puzzle, outcome, fields);
  if (const std::optional<Census>& census = outcome.census) {
    const Scale scale = context.puzzle.scale(plan.settings);
    fields[census->unit] = census->evaluations;
    fields["score_counts"] = fields["depth_counts"] = Json::object();
    for (const auto& [cost, count] : census->costs)
      fields["score_counts"][number_json(scale.score(cost)).dump()] = count;
    for (const auto& [depth, count] : census->depths) fields["depth_counts"][std::to_string(depth)] = count;
    fields["forecast"] = prospects_json(outcome.forecast.by_the_end);
  }
  for (const RankReport& rank : context.crew.reports()) fields["ranks"].push_back(rank_json(rank));
  if (series != nullptr) fields["series"] = series_json(*series);
  return dump(fields);
}

std::string answer_json(const std::string& puzzle, const std::string& input, const Json& own_fields) {
  Json fields{{"version", EVO_VERSION}, {"puzzle", puzzle}, {"input", input}};
  fields.update(own_fields);
  return dump(fields);
}

std::string status_json(const RunView& run) {
  const StatusRecord& status = run.status;
  const auto text_or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json kept = Json::object();
  for (const auto& [score, count] : run.kept) kept[number_json(score).dump()] = count;
  return dump({{"run_dir", run.path.string()},
               {"puzzle", run.plan.puzzle},
               {"input", run.plan.input},
               {"state", name_of(run.state)},
               {"stop", text_or_null(status.stop)},
               {"failure", text_or_null(status.failure)},
               {"device", text_or_null(status.device)},
               {"host", text_or_null(status.host)},
               {"process", status.process},
               {"settings", settings_json(run.plan)},
               {"generations", status.generations},
               {"evaluations", status.evaluations},
               {"signature", hexadecimal(status.signature)},
               {"seconds", to_microseconds(status.seconds)},
               {"seconds_left",
                run.state == RunState::running && status.seconds_left ? Json(*status.seconds_left) : Json()},
               {"cost", run.best ? Json(run.best->elite.cost) : Json()},
               {"score", run.best ? number_json(run.best->score) : Json()},
               {"seconds_to_best", run.best ? Json(to_microseconds(run.best->seconds)) : Json()},
               {"forecast", prospects_json(status.forecast.by_the_end)},
               {"kept", kept}});
}

std::string device_json(const DeviceInfo& device) {
  return dump({{"device", device.id},
               {"name", device.name},
               {"build", device.isa},
               {"units", device.units},
               {"memory_bytes", device.memory_bytes},
               {"drives_display", device.watchdog}});
}

}  // namespace evo
