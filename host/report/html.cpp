// The report's sections.
#include "host/report/html.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "host/report/chart.h"
#include "host/report/convergence.h"
#include "host/report/page.h"
#include "host/report/status.h"
#include "host/run/verify.h"
#include "host/store/history.h"
#include "host/store/kept_finds.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/wording.h"

namespace evo {
namespace {

// Where the result can be seen on the web, if anywhere.
std::string address_of(const Puzzle& puzzle, const Elite& elite) {
  Json fields;
  puzzle.describe(elite, fields);
  return fields["url"].is_string() ? fields["url"].get<std::string>() : "";
}

std::string best_result(const Puzzle& puzzle, const RunView& run) {
  if (!run.best) return "";
  const Elite& elite = run.best->elite;
  try {
    verify(puzzle, run.plan.settings, elite);
  } catch (const BrokenRule& error) {
    throw InputError(fmt::format("{}: the saved best result is damaged ({}); 'resume' replaces it",
                                 run.path.string(), error.what()));
  }
  const Drawing drawing = puzzle.draw(elite);
  const bool is_text = drawing.media_type == "text/plain";
  std::string html = is_text ? "" : image(drawing, "The best result");
  std::string text = is_text ? drawing.bytes : puzzle.text(elite);
  if (const std::string address = address_of(puzzle, elite); !address.empty()) {
    html += "<p>" + link(address, "Open it in the viewer") + "</p>\n";
    if (const std::size_t at = text.find(address + '\n'); at != std::string::npos)
      text.erase(at, address.size() + 1);
  }
  return html + preformatted(text);
}

std::string kept_section(const RunDirectory& directory, const Puzzle& puzzle) {
  constexpr std::size_t most_drawn = 12;
  const Scale scale = puzzle.scale(directory.plan().settings);
  const std::vector<Elite> finds = KeptFinds::read(directory, puzzle);
  std::vector<Figure> figures;
  for (const Elite& find : std::span(finds).first(std::min(finds.size(), most_drawn))) {
    figures.push_back(
        {puzzle.draw(find), scale.name + " " + readable_score(scale.score(find.cost)), address_of(puzzle, find)});
  }
  if (figures.empty()) return "";
  return section(finds.size() > most_drawn
                     ? fmt::format("The best {} of {} families", most_drawn, readable_count(finds.size()))
                     : "The best of each family",
                 gallery(figures));
}

std::string fitness_chart(const std::vector<HistoryRow>& rows, const Scale& scale) {
  constexpr std::uint64_t longest_linear_axis = 300;  // beyond it, the early fall would be a vertical line
  if (rows.empty()) return "";
  Curve best{"best"};
  Curve mean{"mean"};
  for (const HistoryRow& row : rows) {
    const auto generation = static_cast<double>(row.generation);
    best.points.push_back({generation, row.best});
    if (row.mean) mean.points.push_back({generation, *row.mean});
  }
  return to_svg({.x_label = "generation",
                 .y_label = scale.name + (scale.per_cost > 0 ? " (lower is better)" : " (higher is better)"),
                 .curves = {best, mean},
                 .logarithmic_x = rows.back().generation > longest_linear_axis});
}

std::pair<std::string, double> unit_of_time_for(double seconds) {
  if (seconds > 3 * 3600) return {"hours", 3600};
  if (seconds > 3 * 60) return {"minutes", 60};
  return {"seconds", 1};
}

// The last gains are what a long run is for, and on the whole curve they may be too small to see.
std::string last_gains_section(const std::vector<HistoryRow>& rows, const Scale& scale) {
  constexpr int gains_shown = 4;
  constexpr double visible_share = 0.25;
  if (rows.empty()) return "";
  auto first = rows.end() - 1;
  const auto span_from = [&](const HistoryRow& row) { return std::abs(rows.back().best - row.best); };
  for (int gains = 0; first != rows.begin(); --first) {
    gains += first[-1].best != first->best ? 1 : 0;
    if (gains > gains_shown || span_from(first[-1]) > visible_share * span_from(rows.front())) break;
  }
  if (span_from(*first) == 0) return "";
  const auto [unit, unit_seconds] = unit_of_time_for(rows.back().seconds);
  Curve best{"best"};
  for (auto row = first; row != rows.end(); ++row) {
    if (row != first) best.points.push_back({row->seconds / unit_seconds, row[-1].best});
    best.points.push_back({row->seconds / unit_seconds, row->best});
  }
  return section("The last gains", to_svg({.x_label = unit, .y_label = scale.name, .curves = {best}}));
}

// Rows that lie close together are joined, or the chart would show the scheduler's noise.
std::string throughput_chart(const std::vector<HistoryRow>& rows) {
  constexpr double most_points = 100;
  if (rows.empty()) return "";
  const double total = rows.back().seconds;
  const auto [unit, unit_seconds] = unit_of_time_for(total);
  Curve rate{"rate"};
  HistoryRow from;
  for (const HistoryRow& row : rows) {
    const double seconds = row.seconds - from.seconds;
    if (seconds <= total / most_points || row.evaluations <= from.evaluations) continue;
    rate.points.push_back(
        {row.seconds / unit_seconds, static_cast<double>(row.evaluations - from.evaluations) / seconds});
    from = row;
  }
  if (rate.points.empty()) return "";
  return to_svg({.x_label = unit, .y_label = "evaluations a second", .curves = {rate}, .from_zero = true});
}

std::string series_page(const RunDirectory& series, const Scale& scale) {
  const Plan& plan = series.plan();
  Histories histories{"best"};
  std::vector<std::vector<std::string>> rows{{"seed", "state", scale.name, "generations", "evaluations", "time"}};
  for (std::uint32_t index = 0; index < plan.runs; ++index) {
    const std::filesystem::path path = series.member(plan.settings.seed + index);
    if (!RunDirectory::holds_run(path)) continue;
    const RunDirectory member(path);
    const RunView run(member);
    histories.runs.push_back(read_history(member.history()));
    rows.push_back({std::to_string(run.plan.settings.seed), name_of(run.state),
                    run.best ? readable_score(run.best->score) : "-", readable_count(run.status.generations),
                    readable_count(run.status.evaluations), readable_seconds(run.status.seconds)});
  }
  return page(series.path().string(), convergence_sections({histories}, scale) +
                                          section("Runs", table_of_figures(rows)) +
                                          section("Settings", labelled_table(settings_list(plan))));
}

}  // namespace

std::string report_page(const RunDirectory& directory, const PuzzleKinds& kinds) {
  const Plan& plan = directory.plan();
  const std::unique_ptr<Puzzle> puzzle = directory.load_puzzle(kinds);
  if (plan.runs > 1) return series_page(directory, puzzle->scale(plan.settings));
  const RunView run(directory);
  const std::vector<HistoryRow> rows = read_history(directory.history());
  const Scale scale = puzzle->scale(plan.settings);
  return page(directory.path().string(),
              labelled_table(run.facts()) + section("Best result", best_result(*puzzle, run)) +
                  kept_section(directory, *puzzle) + section("Fitness", fitness_chart(rows, scale)) +
                  last_gains_section(rows, scale) + section("Throughput", throughput_chart(rows)) +
                  section("Settings", labelled_table(settings_list(plan))));
}

}  // namespace evo
