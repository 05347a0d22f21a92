// Putting a run's records into words.
#include "host/report/status.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

#include <array>
#include <nlohmann/json.hpp>

#include "host/process/console.h"
#include "host/report/json_lines.h"
#include "host/report/progress.h"
#include "host/report/result.h"
#include "host/store/list_records.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/text.h"
#include "puzzles/common/wording.h"

namespace evo {
namespace {

namespace fs = std::filesystem;

RunState state_after(const std::string& stop) {
  if (stop.empty()) return RunState::killed;
  if (stop == name_of(Ending::signal)) return RunState::interrupted;
  return stop == name_of(Ending::failure) ? RunState::failed : RunState::finished;
}

std::optional<std::time_t> time_written(const fs::path& file) {
  struct stat facts{};
  return stat(file.c_str(), &facts) == 0 ? std::optional(facts.st_mtime) : std::nullopt;
}

// Times are by the clock, not "ago", since a report is read later.
std::string state_phrase(const RunView& run) {
  const StatusRecord& status = run.status;
  if (status.written == 0) return run.state == RunState::running ? "starting" : "killed as it began";
  const std::string time = local_time(status.written);
  switch (run.state) {
    case RunState::running:
      return fmt::format("running at {}, as process {} on {}", time, status.process, status.host);
    case RunState::finished:
      return fmt::format("finished at {} (stop: {})", time, status.stop);
    case RunState::interrupted:
      return fmt::format("interrupted at {}, and saved", time);
    case RunState::failed:
      return fmt::format("failed at {}: {}", time, status.failure);
    case RunState::killed:
      break;
  }
  return "killed without warning, soon after " + time;
}

// "12 finds in night/kept: 1 of score 466, 11 of 465"
std::string kept_phrase(const RunView& run) {
  std::size_t all = 0;
  std::vector<std::string> parts;
  for (const auto& [score, count] : run.kept) {
    parts.push_back(fmt::format("{} of {}{}", readable_count(count), all == 0 ? run.status.score_name + " " : "",
                                readable_score(score)));
    all += count;
  }
  return fmt::format("{} in {}: {}", counted(all, "find"), (run.path / "kept").string(), fmt::join(parts, ", "));
}

void print_run(const RunView& run, const RunOptions& options) {
  std::vector<std::vector<std::string>> rows;
  for (const auto& [label, phrase] : run.facts()) rows.push_back({label, phrase});
  std::string settings;
  for (const auto& [name, value] : settings_list(run.plan)) {
    if (!value.empty()) settings += fmt::format(" --{} {}", name, value);
  }
  rows.push_back({"settings", settings.substr(1)});
  const bool unfinished = run.state != RunState::running && run.state != RunState::finished;
  print(table(rows) + (unfinished ? resume_hint(options, run.path) + "\n" : ""));
}

void print_series(const RunDirectory& series, const RunOptions& options) {
  const Plan& plan = series.plan();
  std::string lines;
  std::vector<std::vector<std::string>> rows{{"seed", "state", "best", "generations", "time"}};
  for (std::uint32_t index = 0; index < plan.runs; ++index) {
    const fs::path path = series.member(plan.settings.seed + index);
    if (!RunDirectory::holds_run(path)) continue;
    const RunView run{RunDirectory(path)};
    lines += status_json(run);
    rows.push_back({std::to_string(run.plan.settings.seed), name_of(run.state),
                    run.best ? readable_score(run.best->score) : "-", readable_count(run.status.generations),
                    readable_seconds(run.status.seconds)});
  }
  const std::string heading =
      fmt::format("{}, {}: {} of {} begun\n", plan.puzzle, plan.input, rows.size() - 1, counted(plan.runs, "run"));
  print(options.json ? lines : heading + table(rows));
}

RunState state_of_list(const fs::path& path, const ListRecord& list, bool was_live) {
  return was_live                                   ? RunState::running
         : count_finished_items(path) == list.items ? RunState::finished
                                                    : RunState::interrupted;
}

void print_list(const RunOptions& options) {
  const bool live = DirectoryLock::is_held(options.run_dir);
  const ListRecord list = read_list_record(options.run_dir);
  const std::uint64_t done = count_finished_items(options.run_dir);
  const RunState state = state_of_list(options.run_dir, list, live);
  std::string command = fmt::to_string(fmt::join(list.invocation.words, " "));
  for (const auto& [name, value] : list.invocation.arguments)
    command += " " + shell_word(name.empty() ? value : fmt::format("--{}={}", name, value));
  if (options.json) {
    print(dump({{"run_dir", options.run_dir.string()},
                {"command", command},
                {"state", name_of(state)},
                {"done", done},
                {"items", list.items}}));
    return;
  }
  print(table({{"command", command},
               {"state", name_of(state)},
               {"progress", readable_count(done) + " of " + readable_count(list.items) + " done"}}) +
        (state == RunState::interrupted ? resume_hint(options, options.run_dir) + "\n" : ""));
}

std::vector<std::string> folder_row(const fs::path& path) {
  if (holds_list(path)) {
    const bool live = DirectoryLock::is_held(path);
    const ListRecord list = read_list_record(path);
    return {path.string(),
            fmt::to_string(fmt::join(list.invocation.words, " ")),
            name_of(state_of_list(path, list, live)),
            fmt::format("{} of {} done", count_finished_items(path), list.items),
            "-",
            "-"};
  }
  const RunView run{RunDirectory(path)};
  std::size_t kept = 0;
  for (const auto& [score, count] : run.kept) kept += count;
  return {path.string(),
          run.plan.puzzle,
          name_of(run.state),
          run.best ? readable_score(run.best->score) : "-",
          kept != 0 ? readable_count(kept) : "-",
          readable_seconds(run.status.seconds)};
}

// One run that cannot be read does not hide the others.
void print_folder(const Paths& runs, RunOptions options) {
  std::vector<std::vector<std::string>> rows{{"run", "puzzle", "state", "best", "kept", "time"}};
  for (const fs::path& path : runs) {
    try {
      options.run_dir = path;
      options.json ? print_status(options) : rows.push_back(folder_row(path));
    } catch (const InputError& error) {
      warn(error.what());
    }
  }
  if (!options.json) print(table(rows));
}

}  // namespace

std::string name_of(RunState state) {
  return std::array{"running", "finished", "interrupted", "failed", "killed"}.at(static_cast<std::size_t>(state));
}

RunView::RunView(const RunDirectory& directory) : path(directory.path()), plan(directory.plan()) {
  // The lock first: a run that ends meanwhile must not seem killed.
  const bool live = directory.has_owner();
  status = directory.status().value_or(StatusRecord{});
  state = live ? RunState::running : state_after(status.stop);
  best = directory.best();
  checkpointed = time_written(directory.checkpoint());
  if (!checkpointed) checkpointed = time_written(directory.previous_checkpoint());
  std::error_code error;
  for (const fs::path& file : fs::directory_iterator(directory.kept(), error)) {
    const std::string name = file.filename();
    const std::optional<double> score = parse<double>(name.substr(0, name.rfind('-')));
    if (score && !AtomicFile::is_leftover(file)) ++kept[*score];
  }
}

std::vector<std::pair<std::string, std::string>> RunView::facts() const {
  std::vector<std::pair<std::string, std::string>> facts{
      {"puzzle", plan.input.empty() ? plan.puzzle : plan.puzzle + ", " + plan.input},
      {"state", state_phrase(*this)}};
  facts.emplace_back("best", best ? fmt::format("{} {}, in generation {} after {}", status.score_name,
                                                readable_score(best->score), readable_count(best->generation),
                                                readable_seconds(best->seconds))
                                  : "none yet");
  if (status.generations > 0) {
    facts.emplace_back("progress",
                       fmt::format("{} and {} in {}, {} a second", counted(status.generations, "generation"),
                                   counted(status.evaluations, "evaluation"), readable_seconds(status.seconds),
                                   readable_amount(static_cast<double>(status.evaluations) / status.seconds)));
    facts.emplace_back("signature", hexadecimal(status.signature));
  }
  if (state == RunState::running && status.seconds_left) {
    facts.emplace_back("time left", readable_seconds(*status.seconds_left));
  }
  if (const Forecast& forecast = status.forecast; state != RunState::finished && !forecast.by_the_end.empty()) {
    facts.emplace_back("chances", prospects_phrase(forecast.by_the_end) + ", by the end of the run");
  } else if (!forecast.as_long_again.empty()) {
    facts.emplace_back("chances", prospects_phrase(forecast.as_long_again) + ", if it goes on for as long again");
  }
  if (!kept.empty()) facts.emplace_back("kept", kept_phrase(*this));
  if (!status.device.empty()) facts.emplace_back("device", status.device);
  facts.emplace_back("checkpoint", checkpointed ? local_time(*checkpointed) : "none yet");
  return facts;
}

void print_status(const RunOptions& options) {
  if (holds_list(options.run_dir)) return print_list(options);
  if (!RunDirectory::holds_run(options.run_dir)) {
    if (const Paths runs = RunDirectory::runs_under(options.run_dir); !runs.empty())
      return print_folder(runs, options);
  }
  const RunDirectory directory(options.run_dir);
  if (directory.plan().runs > 1) {
    print_series(directory, options);
  } else if (options.json) {
    print(status_json(RunView(directory)));
  } else {
    print_run(RunView(directory), options);
  }
}

}  // namespace evo
