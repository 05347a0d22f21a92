// `explain`: a puzzle's steps, or why it has none.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <nlohmann/json.hpp>

#include "host/commands/in_order.h"
#include "host/commands/sudoku_files.h"
#include "host/report/json_lines.h"
#include "puzzles/sudoku/exact.h"
#include "puzzles/sudoku/explanation.h"
#include "puzzles/sudoku/typos.h"

namespace evo::sudoku {
namespace {

Json place_json(Shape shape, int cell) {
  return {{"row", cell / shape.size() + 1}, {"column", cell % shape.size() + 1}};
}

Json step_json(Shape shape, const Step& step) {
  Json cells = Json::array();
  for (auto [cell, digits] : step.changes) {
    Json& change = cells.emplace_back(place_json(shape, cell));
    if (step.places) change["digit"] = std::countr_zero(digits) + 1;
    for (; !step.places && digits != 0; digits &= digits - 1)
      change["struck"].push_back(std::countr_zero(digits) + 1);
  }
  return {{"technique", technique_names[static_cast<int>(step.technique)]}, {"cells", cells}, {"text", step.text}};
}

// Adds the suspects, and returns what to say of them.
std::string add_suspects(const Clues& clues, std::uint64_t effort, Json& fields) {
  constexpr std::size_t most_named = 4;
  const std::vector<Suspect> suspects = suspect_givens(clues, effort / clues.shape.cells() + 1);
  std::vector<std::string> named;
  fields["suspects"] = Json::array();
  for (const auto& [cell, corrections] : suspects) {
    fields["suspects"]
        .emplace_back(place_json(clues.shape, cell))
        .update({{"digit", clues.givens[cell]}, {"corrections", corrections}});
    if (named.size() == most_named || (corrections.empty() && !suspects[0].corrections.empty())) continue;
    std::string& words = named.emplace_back(fmt::format(
        "the {} at {}", digit_name(clues.givens[cell], clues.notation), short_cell_name(clues.shape, cell)));
    for (const char* joint = " (for "; const int digit : corrections)
      words += std::exchange(joint, " or ") + digit_name(digit, clues.notation);
    if (!corrections.empty()) words += ')';
  }
  if (named.empty()) return "; no change to one given was found that mends it";
  return fmt::format("; most likely mistyped is {}{}{}", named[0], named.size() > 1 ? ", or else " : "",
                     fmt::join(named.begin() + 1, named.end(), ", "));
}

Json explanation_of(const Entry& entry, const Request& request) {
  const Clues& clues = entry.clues;
  const std::uint64_t effort = request.effort.value_or(usual_effort(clues.shape));
  const Verdict verdict = entry.fault.empty() ? settle(clues, effort) : Verdict{};
  Json fields{{"line", entry.line}, {"steps", Json::array()}, {"error", nullptr}};
  if (verdict.unique() == true) {
    for (const Step& step : explain(clues, verdict.solution, request.next_only ? 1 : SIZE_MAX))
      fields["steps"].push_back(step_json(clues.shape, step));
    return fields;
  }
  const bool has_none = entry.fault.empty() ? verdict.impossible() : entry.fault == clash_in(clues);
  fields["error"] = (entry.fault.empty() ? why_not_unique(verdict) : entry.fault) +
                    (has_none ? add_suspects(clues, effort, fields) : "");
  return fields;
}

}  // namespace

ExitStatus explain_puzzles(const Request& request) {
  const RunOptions& run = *request.run;
  const PuzzleList list(request);
  const SignalGuard signals;
  bool invalid = false, unexplained = false;
  const auto work = [&](std::size_t i) { return explanation_of(list.entries[i], request); };
  in_order(list.entries.size(), run.threads, work, [&](std::size_t i, const Json& fields) {
    const Entry& entry = list.entries[i];
    std::string text =
        list.entries.size() == 1 ? "" : fmt::format("{}# line {}\n", i == 0 ? "" : "\n", entry.line);
    for (int number = 0; const Json& step : fields["steps"])
      text += fmt::format("{:3}. {}: {}\n", ++number, step["technique"].get<std::string>(),
                          step["text"].get<std::string>());
    if (fields["steps"].empty() && fields["error"].is_null()) text += "the grid is full, and breaks no rule\n";
    print(run.json ? answer_json(request.kind->name, run.input, fields) : text);
    if (fields["error"].is_null()) return;
    tell(list.about(entry, fields["error"]));
    (entry.fault.empty() ? unexplained : invalid) = true;
  });
  return status_after(invalid, unexplained);
}

}  // namespace evo::sudoku
