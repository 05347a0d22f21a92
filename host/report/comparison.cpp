// Settings are ranked by what their user is after: accuracy if it is known, and else the score.
#include "host/report/comparison.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/process/console.h"
#include "host/report/page.h"
#include "host/report/series_summary.h"
#include "puzzles/common/text.h"
#include "puzzles/common/wording.h"

namespace evo {
namespace {

using Setting = Comparison::Setting;

// Of the runs that have one.
std::vector<double> values_of(const Setting& setting, const std::string& field) {
  std::vector<double> values;
  for (const Json& result : setting.results) {
    if (const Json value = result.value(field, Json()); value.is_number()) values.push_back(value);
  }
  return values;
}

class Ranking {
 public:
  explicit Ranking(const Comparison& comparison) : scale_(comparison.scale) {
    std::ranges::copy_if(comparison.settings, std::back_inserter(settings_),
                         [](const Setting& setting) { return !setting.results.empty(); });
    std::vector<double> scores;
    for (const Setting& setting : settings_) {
      has_accuracy_ = has_accuracy_ || !values_of(setting, accuracy_field).empty();
      for (const Json& result : setting.results)
        scores.push_back(result.value("score", Json()).is_null() ? HUGE_VAL : result["score"].get<double>());
    }
    by_time_ = !has_accuracy_ && !scores.empty() && scores[0] != HUGE_VAL &&
               std::ranges::count(scores, scores[0]) == std::ssize(scores);
  }

  [[nodiscard]] std::vector<std::vector<std::string>> rows() const {
    std::vector<std::vector<std::string>> rows{{"setting", "runs", "mean", "deviation", "median", "success"}};
    if (has_accuracy_) rows[0].emplace_back("accuracy");
    rows[0].insert(rows[0].end(), {"time", "CPU", "evaluations", "p"});
    const std::vector<std::string> verdicts = against_the_best();
    for (std::size_t index = 0; index < settings_.size(); ++index) {
      rows.push_back(figures_of(settings_[index]));
      rows.back().push_back(verdicts[index]);
    }
    return rows;
  }

  [[nodiscard]] bool has_accuracy() const { return has_accuracy_; }

  [[nodiscard]] std::string caption() const {
    return fmt::format(
        "The mean, deviation and median are of the {0}. {1} and evaluations are means. p is from a rank test of "
        "{2} against the best setting's, with Holm's correction; * marks a difference at the 5% level.",
        scale_.name, has_accuracy_ ? "Accuracy, times" : "Times",
        has_accuracy_ ? "the accuracy"
        : by_time_    ? "the time to that result, which every run reached,"
                      : "that");
  }

 private:
  // Lower is better, and a run with no result is worst.
  [[nodiscard]] std::vector<double> losses_of(const Setting& setting) const {
    std::vector<double> losses = values_of(setting, has_accuracy_ ? accuracy_field
                                                    : by_time_    ? "seconds_to_best"
                                                                  : "score");
    for (double& loss : losses) loss *= has_accuracy_ || (!by_time_ && scale_.per_cost < 0) ? -1 : 1;
    losses.resize(setting.results.size(), 1e100);
    return losses;
  }

  [[nodiscard]] std::vector<std::string> against_the_best() const {
    constexpr double level = 0.05;
    const auto best = std::ranges::min_element(settings_, {}, [&](const Setting& setting) {
      const Spread spread = spread_of(losses_of(setting)).value_or(Spread{});
      return std::pair(spread.median, spread.mean);
    });
    std::vector<double> chances;
    for (const Setting& setting : settings_) {
      if (&setting != &*best) chances.push_back(rank_test(losses_of(setting), losses_of(*best)));
    }
    std::vector<std::string> verdicts;
    for (const double chance : holm_adjusted(chances))
      verdicts.push_back(fmt::format("{:.2g}{}", chance, chance < level ? " *" : ""));
    verdicts.insert(verdicts.begin() + (best - settings_.begin()), "best");
    return verdicts;
  }

  [[nodiscard]] std::vector<std::string> figures_of(const Setting& setting) const {
    const auto figure = [&](const char* field, double Spread::* part, auto spell) -> std::string {
      const std::optional<Spread> spread = spread_of(values_of(setting, field));
      return spread ? spell((*spread).*part) : "-";
    };
    const auto percent = [](double share) { return fmt::format("{:.1f}%", 100 * share); };
    const auto score = [](double value) {
      return std::abs(value) < 1e4 ? fmt::format("{:.5g}", value) : readable_score(std::round(value));
    };
    const auto successes =
        std::ranges::count_if(setting.results, [](const Json& result) { return result.value("success", false); });
    std::vector<std::string> row{setting.histories.name,
                                 std::to_string(setting.results.size()),
                                 figure("score", &Spread::mean, score),
                                 figure("score", &Spread::deviation, readable_amount),
                                 figure("score", &Spread::median, score),
                                 fmt::format("{:.0f}%", 100.0 * static_cast<double>(successes) /
                                                            static_cast<double>(setting.results.size()))};
    if (has_accuracy_) row.push_back(figure(accuracy_field, &Spread::mean, percent));
    row.insert(row.end(), {figure("seconds", &Spread::mean, readable_seconds),
                           figure("cpu_seconds", &Spread::mean, readable_seconds),
                           figure("evaluations", &Spread::mean, readable_amount)});
    return row;
  }

  Scale scale_;
  std::vector<Setting> settings_;
  bool has_accuracy_ = false;
  bool by_time_ = false;
};

}  // namespace

std::string Comparison::text() const {
  const Ranking ranking(*this);
  return table(ranking.rows()) + ranking.caption() + '\n';
}

std::string Comparison::html() const {
  const Ranking ranking(*this);
  std::vector<Histories> groups;
  groups.reserve(settings.size());
  for (const Setting& setting : settings) groups.push_back(setting.histories);
  const std::string caution =
      std::ranges::count(options, "method") + std::ranges::count(options, "measure") == 0 ||
              !ranking.has_accuracy()
          ? ""
          : " Each method has its own " + scale.name +
                ", so compare the curves by their shapes, and not their heights.";
  return page("Comparison", paragraph(command) + table_of_figures(ranking.rows()) +
                                paragraph(ranking.caption() + caution) + convergence_sections(groups, scale));
}

// The columns are the options, and then every field of the results that is no list or drawing.
std::string Comparison::csv() const {
  std::vector<std::string> fields = options;
  for (const Setting& setting : settings) {
    for (const Json& result : setting.results) {
      for (const auto& [field, value] : result.items()) {
        const bool plain =
            value.is_string() ? value.get<std::string>().find('\n') == std::string::npos : !value.is_structured();
        if (plain && std::ranges::count(fields, field) == 0) fields.push_back(field);
      }
    }
  }
  std::string csv;
  const auto add_row = [&](auto cell) {
    for (std::size_t column = 0; column < fields.size(); ++column)
      csv += cell(column) + (column + 1 < fields.size() ? ',' : '\n');
  };
  add_row([&](std::size_t column) { return csv_text(fields[column]); });
  for (const Setting& setting : settings) {
    for (const Json& result : setting.results) {
      add_row([&](std::size_t column) {
        if (column < options.size())
          return parse<double>(setting.values[column]) ? setting.values[column] : csv_text(setting.values[column]);
        const Json value = result.value(fields[column], Json());
        return value.is_string()                          ? csv_text(value.get<std::string>())
               : value.is_null() || value.is_structured() ? ""
                                                          : value.dump();
      });
    }
  }
  return csv;
}

}  // namespace evo
