// `solve`: one puzzle as a run, and any other number as a list.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "host/commands/solve.h"
#include "host/commands/sudoku_files.h"
#include "host/commands/sudoku_list.h"
#include "host/report/json_lines.h"
#include "puzzles/common/wording.h"

namespace evo::sudoku {
namespace {

// What is printed and written for a list.
class SolvedList {
 public:
  SolvedList(const Request& request, const PuzzleList& list, ListSolver& solver)
      : run_(*request.run),
        list_(list),
        solver_(solver),
        file_(run_.output, list.entries.size() * run_.runs, run_) {}

  ExitStatus solve(ListRun& list) {
    if (!run_.quiet && list_.entries.size() > 1) tell(solver_.introduction());
    const Stopwatch clock;
    solver_.run(list, [&](std::size_t first, std::span<const Attempt> attempts) { take(first, attempts); });
    file_.commit();
    if (!run_.quiet && list_.entries.size() > 1) tell(tally(clock.seconds()));
    using enum Answer::Status;
    return status_after(count(invalid) != 0, count(unsolved) + count(impossible) != 0);
  }

 private:
  std::size_t& count(Answer::Status status) { return counts_[static_cast<int>(status)]; }

  void take(std::size_t first, std::span<const Attempt> attempts) {
    Json fields = run_.json ? shared_fields() : Json();
    std::string lines;
    for (const Attempt& attempt : attempts) {
      const Entry& entry = list_.entries[first % list_.entries.size()];
      const std::uint64_t seed = solver_.plan().settings.seed + first++ / list_.entries.size();
      const Answer& answer = attempt.answer;
      ++count(answer.status);
      several_ += answer.unique == false;
      if (!entry.fault.empty()) tell(list_.about(entry, entry.fault));
      untried_ += attempt.untried();
      const std::string remark = !entry.fault.empty()               ? "invalid: " + entry.fault
                                 : attempt.ending == Ending::signal ? "not solved: the run was interrupted"
                                                                    : answer.remark();
      const std::string text = text_of(entry, answer, remark);
      file_.add(text, entry.clues, answer.grid, remark);
      if (run_.json || !file_) lines += run_.json ? json_of(fields, entry, attempt, seed) : text;
    }
    print(lines);
  }

  // In a list, every puzzle has exactly one line.
  [[nodiscard]] std::string text_of(const Entry& entry, const Answer& answer, const std::string& remark) const {
    const bool solved = answer.status == Answer::Status::solved;
    const std::string comment = remark.empty() ? "" : "# " + remark;
    if (!solved) return comment + '\n';
    if (list_.entries.size() == 1)
      return grid_text(entry.clues, answer.grid) + (remark.empty() ? "" : comment + '\n');
    return line_of(entry.clues, answer.grid) + (remark.empty() ? "" : ' ' + comment) + '\n';
  }

  [[nodiscard]] Json shared_fields() const {
    const Plan& plan = solver_.plan();
    const DeviceInfo& device = solver_.device();
    return {{"line", nullptr},
            {"device", device.id},
            {"threads", device.is_gpu() ? 1 : device.units},
            {"method", plan.settings.method},
            {"seed", nullptr},
            {"population", plan.settings.population},
            {"settings", solver_.exact() ? Json{{"method", "exact"}} : settings_json(plan)},
            {"seconds", nullptr},
            {"setup_seconds", setup_seconds_},
            {"cpu_seconds", nullptr}};
  }

  std::string json_of(Json& fields, const Entry& entry, const Attempt& attempt, std::uint64_t seed) const {
    const bool solved = attempt.answer.status == Answer::Status::solved;
    fields["line"] = entry.line;
    if (!solver_.exact()) fields["seed"] = fields["settings"]["seed"] = seed;
    fields["seconds"] = std::round(attempt.seconds * 1e9) / 1e9;
    fields["cpu_seconds"] = std::round(attempt.cpu_seconds * 1e9) / 1e9;
    fields["generations"] = attempt.summary.generations;
    fields["evaluations"] = attempt.summary.evaluations;
    fields["seconds_to_best"] = solved ? Json(fields["seconds"]) : Json();
    fields["stop"] = attempt.ending                                      ? name_of(*attempt.ending)
                     : attempt.answer.status == Answer::Status::unsolved ? "effort"
                                                                         : attempt.answer.status_name();
    fields["signature"] = hexadecimal(attempt.summary.signature);
    attempt.answer.describe(fields);
    fields["error"] = entry.fault.empty() ? Json() : Json(entry.fault);
    return answer_json(solver_.plan().puzzle, run_.input, fields);
  }

  [[nodiscard]] std::string tally(double seconds) const {
    std::string line = readable_count(counts_[0]) + " solved";
    if (several_ != 0) line += fmt::format(" ({} with several solutions)", readable_count(several_));
    for (std::size_t status = 1; status < counts_.size(); ++status) {
      if (counts_[status] != 0)
        line += fmt::format(", {} {}", readable_count(counts_[status]), Answer::status_names[status]);
      if (status == static_cast<std::size_t>(Answer::Status::unsolved) && untried_ != 0)
        line += fmt::format(" ({} not tried)", readable_count(untried_));
    }
    return fmt::format("{} in {}{}", line, readable_seconds(seconds), stop_signal() != 0 ? "; interrupted" : "");
  }

  const RunOptions& run_;
  const PuzzleList& list_;
  ListSolver& solver_;
  GridFile file_;
  std::array<std::size_t, Answer::status_names.size()> counts_{};
  std::size_t several_ = 0;
  std::size_t untried_ = 0;
  double setup_seconds_ = run_.setup.seconds();
};

}  // namespace

bool is_one_search(std::span<const Entry> entries, const Request& request) {
  return entries.size() == 1 && request.run->settings.method != "exact" && entries[0].fault.empty() &&
         !first_look(entries[0].clues, request.effort).impossible();
}

ExitStatus solve_puzzles(const Request& request) {
  const RunOptions& run = *request.run;
  const PuzzleList list(request);
  if (is_one_search(list.entries, request))
    return evo::solve(*make_puzzle(list.entries[0].clues, request.effort), run);
  return ListRun::on_all_ranks(*request.command, run, [&](ListRun& shared) {
    ListSolver solver(*request.kind, list.entries, shared.options(), request.effort);
    if (shared.ranks().is_first()) return SolvedList(request, list, solver).solve(shared);
    solver.run(shared, {});
    return ExitStatus::done;
  });
}

}  // namespace evo::sudoku
