// The output file, the printed result and the exit status.
#include "host/report/result.h"

#include <fmt/format.h>

#include "host/process/console.h"
#include "host/process/signals.h"
#include "host/report/json_lines.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/text.h"
#include "puzzles/common/wording.h"

namespace evo {
namespace {

namespace fs = std::filesystem;

bool takes_usual_format(const fs::path& output) { return is_stream(output) && !output.has_extension(); }

bool lies_in(const fs::path& file, const fs::path& folder) {
  return !folder.empty() &&
         fs::absolute(folder / file.filename()).lexically_normal() == fs::absolute(file).lexically_normal();
}

std::string why_no_answer(const Scale& scale, const Outcome& outcome) {
  const std::optional<double>& target = outcome.plan.budget.target;
  if (!outcome.best) return "the search ended before it had any result; give it more --time";
  if (target && outcome.ending == Ending::exhausted)
    return fmt::format("the target, {} {}, cannot be reached", scale.name, *target);
  return target ? fmt::format("the target, {} {}, was not reached", scale.name, *target)
                : "not solved within the budget";
}

}  // namespace

// The directory that the user named may be a whole series'.
std::string resume_hint(const RunOptions& options, const fs::path& directory) {
  const fs::path& named = options.run_dir.empty() ? directory : options.run_dir;
  const bool like_an_option = named.string().starts_with('-');
  return fmt::format("to go on: {} resume {}", shell_word(options.program),
                     shell_word(like_an_option ? "." / named : named));
}

void check_output(const Puzzle& puzzle, const fs::path& output, const RunOptions& options) {
  if (output.empty()) return;
  if (options.json && is_standard_output(output))
    throw InputError("--json and -o cannot both take standard output");
  if (!takes_usual_format(output)) puzzle.check_format(output);
  std::error_code error;
  const bool folder_to_come = lies_in(output, options.run_dir) && !fs::exists(options.run_dir, error);
  if (!folder_to_come) check_writable(output);
}

void write_output(const Puzzle& puzzle, const fs::path& output, Outcome& outcome) {
  if (output.empty() || !outcome.best) return;
  const std::string extension =
      takes_usual_format(output) ? puzzle.usual_extension() : lower_case(output.extension().string());
  // A large picture takes seconds to encode, and a cluster may allow few after its signal.
  std::error_code missing;
  const bool at_hand = outcome.result_file.extension() == extension && fs::exists(outcome.result_file, missing);
  try {
    write_file(output, at_hand ? read_file(outcome.result_file, SIZE_MAX) : puzzle.file(*outcome.best, extension));
  } catch (const DiskError& error) {
    outcome.disk_failure += (outcome.disk_failure.empty() ? "" : "; ") + std::string(error.what());
  }
}

void print_beside(const fs::path& output, const std::string& lines) {
  if (is_standard_output(output)) {
    tell(lines.substr(0, lines.rfind('\n')));
  } else {
    print(lines);
  }
}

std::string closing_line(const Scale& scale, const Outcome& outcome) {
  const Summary& summary = outcome.standing.summary;
  return fmt::format(
      "{} after {} and {} in {} (stop: {}, seed {}, signature {})\n",
      outcome.best ? scale.name + " " + readable_score(scale.score(outcome.best->cost)) : "no result",
      counted(summary.generations, "generation"), counted(summary.evaluations, "evaluation"),
      readable_seconds(outcome.standing.seconds), name_of(outcome.ending), outcome.plan.settings.seed,
      hexadecimal(summary.signature));
}

std::optional<ExitStatus> interruption(const RunOptions& options, const Outcome& outcome) {
  const std::string hint = outcome.directory.empty() ? "" : "\n" + resume_hint(options, outcome.directory);
  if (!outcome.disk_failure.empty()) throw DiskError(outcome.disk_failure + hint);
  if (outcome.ending != Ending::signal) return std::nullopt;
  tell(hint.empty() ? "interrupted, and not saved" : "interrupted, and saved" + hint);
  return interrupted_by(stop_signal());
}

void show_result(const Context& context, Outcome& outcome) {
  const Puzzle& puzzle = context.puzzle;
  const Scale scale = puzzle.scale(outcome.plan.settings);
  const fs::path& output = outcome.plan.output;
  write_output(puzzle, output, outcome);
  if (context.options.json) {
    print(result_json(context, outcome));
  } else {
    const bool shown = outcome.best && !is_standard_output(output);
    const bool is_proved = outcome.ending == Ending::exhausted && scale.perfect;
    print_beside(output, (shown ? puzzle.text(*outcome.best) : "") +
                             (is_proved ? "no better result is possible\n" : "") + closing_line(scale, outcome));
  }
  const std::string warning = outcome.best ? puzzle.warning(*outcome.best) : "";
  if (!warning.empty()) tell(outcome.plan.input + ": " + warning);
}

ExitStatus judge_result(const Context& context, const Outcome& outcome) {
  if (outcome.accepted) return ExitStatus::done;
  tell(why_no_answer(context.puzzle.scale(outcome.plan.settings), outcome));
  return ExitStatus::no_answer;
}

ExitStatus deliver(const Context& context, Outcome outcome) {
  show_result(context, outcome);
  const std::optional<ExitStatus> interrupted = interruption(context.options, outcome);
  return interrupted ? *interrupted : judge_result(context, outcome);
}

}  // namespace evo
