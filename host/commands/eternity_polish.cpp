// `eternity polish`: local search on any boards, all at once.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "host/cluster/rank_device.h"
#include "host/commands/eternity_options.h"
#include "host/commands/eternity_sources.h"
#include "host/commands/search_options.h"
#include "host/commands/values.h"
#include "host/process/signals.h"
#include "host/report/json_lines.h"
#include "host/report/progress.h"
#include "host/run/device_choice.h"
#include "kernels/device/error.h"
#include "kernels/eternity/polisher.h"
#include "kernels/eternity/start.h"
#include "puzzles/common/wording.h"
#include "puzzles/eternity/output.h"
#include "puzzles/eternity/puzzle.h"
#include "puzzles/eternity/rules.h"

namespace evo::eternity {
namespace {

constexpr std::uint64_t usual_steps = 32;
constexpr double core_seconds_for_usual_steps = 0.3;  // for each board
constexpr double polish_slice_seconds = 0.05;
constexpr std::size_t most_tiles = 1 << 26;  // of all the walkers together

struct PolishOptions {
  std::vector<std::string> sources;
  std::string pieces;
  ReadOptions read;
  std::optional<std::uint64_t> steps;
};

struct Task {
  BoardReader::Read given;
  Instance instance;  // whose clues are those that stay
  Board board;
  int score_before;
};

// Clues that were asked for are put in place, and of the others those that hold stay. What is illegal is lifted,
// and then every empty cell is filled.
Task task_for(BoardReader::Read given, bool clues_bind) {
  const PieceSet& set = *given.set;
  Instance instance = set.instance;
  if (std::ssize(instance.pieces) != instance.cells())
    throw InputError(given.name + " is a partial board; --pieces names the set from which to fill it");
  const auto broken = [&](const Board& copy) { return broken_clues(instance, instance.clues, copy).size(); };
  Board board = clues_bind ? std::ranges::min(turned_copies(instance, given.board), {}, broken) : given.board;
  std::vector<bool> used(instance.cells());
  if (!clues_bind) {
    instance.clues = known_clues(set);
    for (const int cell : broken_clues(instance, instance.clues, board)) instance.clues[cell] = empty;
  }
  for (const Placement clue : instance.clues) {
    if (clue != empty) used[piece_of(clue)] = true;
  }
  for (int cell = 0; cell < instance.cells(); ++cell) {
    Placement& placed = board[cell];
    const bool may_stay = instance.clues[cell] == empty && placed != empty && !used[piece_of(placed)] &&
                          suits(instance, cell, placed);
    may_stay ? void(used[piece_of(placed)] = true) : void(placed = instance.clues[cell]);
  }
  board = fill_greedily(instance, board).genes<Placement>();
  const int score = judge(set.instance, given.board).score;
  return {std::move(given), std::move(instance), std::move(board), score};
}

// The tasks must be of one size, and under the same rules. Returns the number of whole steps.
std::uint64_t polish_together(const std::vector<Task*>& tasks, Device& device, const RunOptions& options,
                              std::uint64_t steps, double seconds) {
  const Stopwatch clock;
  const Instance& shape = tasks.front()->instance;
  const std::uint64_t wanted = Polisher::walkers_at(steps - 1);
  const auto walkers = std::clamp<std::size_t>(most_tiles / (tasks.size() * shape.cells()), 1, wanted);
  Polisher polisher(device, shape, tasks.size(), walkers);
  polisher.allocate_buffers(device);
  std::vector<Polisher::Start> starts;
  starts.reserve(tasks.size());
  for (const Task* task : tasks) starts.push_back({&task->instance, task->board});
  polisher.begin(starts, *options.seed);

  ConsoleObserver observer(options.quiet);
  const double goal = shape.inner_edges() - options.budget.target.value_or(shape.inner_edges());
  for (std::vector costs = polisher.costs(); std::ranges::max(costs) > goal && polisher.steps() < steps;
       costs = polisher.costs()) {
    if (observer.stop_requested() || (polisher.steps() != 0 && clock.seconds() >= seconds)) break;
    polisher.advance(polish_slice_seconds);
    observer.show_when_due(
        fmt::format("best score {}  step {}", shape.inner_edges() - std::ranges::min(costs), polisher.steps()));
  }
  for (auto task = tasks.begin(); const Elite& polished : polisher.boards()) {
    const Board& board = (*task)->board = polished.genes<Placement>();
    try {
      if (std::cmp_not_equal(cost_of((*task++)->instance, board), polished.cost))
        throw BrokenRule("its score is wrong");
    } catch (const BrokenRule& error) {
      throw DeviceError(fmt::format("device fault: a board from {} failed the host's check ({})", device.info().id,
                                    error.what()));
    }
  }
  return polisher.steps();
}

void polish_all(std::vector<Task>& tasks, const PolishOptions& polish, const RunOptions& options) {
  const std::optional<double> seconds = options.budget.seconds;
  const std::uint64_t steps = polish.steps.value_or(seconds ? never : usual_steps);
  const double core_seconds =
      steps > usual_steps ? HUGE_VAL : core_seconds_for_usual_steps * static_cast<double>(tasks.size());
  const std::unique_ptr<Device> device = open_device(options, core_seconds);
  std::map<std::tuple<int, int, bool, bool>, std::vector<Task*>> groups;
  for (Task& task : tasks) {
    const Instance& instance = task.instance;
    groups[{instance.width, instance.height, instance.framed, instance.turnable}].push_back(&task);
  }
  for (const auto& [shape, group] : groups) {
    const double share = static_cast<double>(group.size()) / static_cast<double>(tasks.size());
    const std::uint64_t done = polish_together(group, *device, options, steps, seconds.value_or(HUGE_VAL) * share);
    if (!options.quiet) {
      tell(fmt::format("polished {} on {} for {} (seed {})", counted(group.size(), "board"),
                       readable_device(device->info()), counted(done, "step"), *options.seed));
    }
  }
}

// Returns whether all have met the target.
bool show_polished(const std::vector<Task>& tasks, const RunOptions& options) {
  std::string file, printed;
  bool all_met = true;
  for (const Task& task : tasks) {
    const PieceSet& set = *task.given.set;
    const int score = judge(set.instance, task.board).score;
    all_met = all_met && score >= options.budget.target.value_or(0);
    if (!options.output.empty()) file += board_file(set, task.board, options.output.extension().string());
    if (options.json) {
      Json fields = checked_fields(set, task.board, {});
      fields.update({{"score_before", task.score_before}, {"seed", *options.seed}});
      printed += answer_json(kind().name, task.given.name, fields);
    } else {
      printed += tasks.size() == 1 ? board_text(set, task.board) : "";
      printed += score == task.score_before
                     ? fmt::format("{}: no gain on {}\n", task.given.name, score)
                     : fmt::format("{}: from {} to {}\n", task.given.name, task.score_before, score);
    }
  }
  if (!options.output.empty()) write_file(options.output, file);
  if (!is_standard_output(options.output)) print(printed);
  return all_met;
}

ExitStatus polish_boards(const PolishOptions& polish, RunOptions& options) {
  check_board_output(options.output);
  if (options.json && is_standard_output(options.output))
    throw InputError("--json and -o cannot both take standard output");
  if (!options.seed) options.seed = std::random_device()();
  BoardReader reader(polish.pieces, polish.read);
  std::vector<Task> tasks;
  std::set<std::pair<const PieceSet*, Board>> seen;  // a run's best is among its kept boards too
  const Gathered gathered = gather_boards(polish.sources, reader, [&](const BoardReader::Read& read) {
    const bool is_new = seen.emplace(read.set.get(), read.board).second;
    if (is_new || !read.name.ends_with(".url")) tasks.push_back(task_for(read, !polish.read.clues.empty()));
  });
  if (tasks.empty()) throw InputError(source_name(polish.sources.front()) + " has no board to polish");
  check_outputs(gathered.files, {options.output});
  check_board_output(options.output, tasks.size(),
                     polish.sources.size() == 1 ? source_name(polish.sources[0]) : "the input");
  tell_notes(*tasks.front().given.set, options.quiet);

  const SignalGuard signals;
  polish_all(tasks, polish, options);
  const bool all_met = show_polished(tasks, options);
  if (stop_signal() != 0) return interrupted_by(stop_signal());
  if (!all_met) tell(fmt::format("the target, score {}, was not reached", *options.budget.target));
  return all_met ? ExitStatus::done : ExitStatus::no_answer;
}

}  // namespace

void add_polish(Command& group) {
  Command& command =
      group.subcommand("polish", "Improve boards by swaps, and by solving their flawed regions again");
  auto& polish = command.keep<PolishOptions>();
  RunOptions& options = keep_run_options(command);
  command.example("eternity polish board.et2 --pieces e2pieces.txt --time 10s -o better.url");
  command.positional("BOARD...", "Links, files of boards, run directories, or folders of any of those",
                     [&](const std::string& source) { polish.sources.push_back(source); });
  command.input_option({"--pieces", "PIECES", "The set that they are made of, which also numbers their pieces",
                        into(polish.pieces)});
  add_read_options(command, polish.read);
  command.option(
      {"-o,--output", "BOARD", fmt::format("Where the boards go: {}", board_formats), into(options.output)});
  command.option({"--seed", "N", "The same seed and steps give the same boards [random]",
                  [&](const std::string& text) { options.seed = read_count(text, 0, never); }});
  command.option(
      {"--steps", "N",
       fmt::format("Stop after this many, each wider than the last [{}, or none with --time]", usual_steps),
       [&](const std::string& text) { polish.steps = read_count(text, 1, never); }});
  command.option({"--time", "TIME", "Stop after this much time, for all the boards together",
                  [&](const std::string& text) { options.budget.seconds = read_seconds(text); }});
  command.option({"--target", "N", "Stop once every board has this score",
                  [&](const std::string& text) { options.budget.target = read_number(text); }});
  add_device_options(command, options);
  command.flag("--json", "Print a line of JSON for each board", options.json);
  command.flag("-q,--quiet", "Show no progress", options.quiet);
  command.action([&] { return polish_boards(polish, options); });
}

}  // namespace evo::eternity
