// The driver, with a run directory if one is named, and with neither signals nor ranks.
#include "host/python/call.h"

#include "host/cluster/rank_device.h"
#include "host/commands/compare.h"
#include "host/commands/puzzles.h"
#include "host/report/json_lines.h"
#include "host/report/result.h"
#include "puzzles/common/errors.h"
#include "puzzles/eternity/puzzle.h"
#include "puzzles/jigsaw/puzzle.h"

namespace evo::python {
namespace {

void check_one_run(const RunOptions& options) {
  if (options.runs != 1) throw InputError("--runs is for the program; in Python, loop over the seeds");
}

void add_arrays(const Puzzle& puzzle, const Elite& best, SearchResult& result) {
  if (const auto* pieces = dynamic_cast<const jigsaw::Jigsaw*>(&puzzle))
    result.picture = assemble(pieces->tiles(), pieces->upright(best));
  if (&puzzle.kind() != &eternity::kind()) return;
  result.columns = eternity::set_of(puzzle).instance.width;
  for (const eternity::Placement placed : best.genes<eternity::Placement>())
    result.placements.push_back(
        {static_cast<int>(eternity::piece_of(placed)), static_cast<int>(eternity::turns_of(placed))});
}

}  // namespace

void check_list_options(const RunOptions& options) {
  check_one_run(options);
  if (!options.run_dir.empty() || !options.output.empty())
    throw InputError("in Python, --run-dir and --output are for the search of a single puzzle");
}

Call::Call(const std::string& words, Monitor& monitor)
    : command("evopuzzle " + words, "", EVO_VERSION, "evopuzzle"), monitor_(monitor) {
  command.action([] { return ExitStatus::done; });
}

Call::~Call() {
  constexpr std::string_view prefix = "warning: ";
  for (const std::string_view line : transcript_.told())
    line.starts_with(prefix) ? monitor_.on_warning(line.substr(prefix.size())) : monitor_.on_note(line);
}

RunOptions& Call::search_options(const PuzzleKind& kind) {
  RunOptions& options = add_search_options(command, kind);
  command.positional("INPUT", "", into(options.input));
  command.option({"--output", "FILE", "", into(options.output)});
  return options;
}

void Call::read(const Keywords& keywords) { command.run_again({{}, keywords}); }

SearchResult Call::search(const Puzzle& puzzle, const RunOptions& options) {
  return search(puzzle, options, *open_device(options, puzzle));
}

SearchResult Call::search(const Puzzle& puzzle, const RunOptions& options, Device& device) {
  check_one_run(options);
  check_output(puzzle, options.output, options);
  RunStore store(puzzle, monitor_, RunPlace{options.run_dir});
  return run(puzzle, make_plan(puzzle, options, device), options, device, store);
}

SearchResult Call::resume(const RunOptions& options) {
  const auto refuse = [&](const char* what) {
    return InputError(options.run_dir.string() + " is " + what + ", which only 'evopuzzle resume' continues");
  };
  if (holds_list(options.run_dir)) throw refuse("a list");
  if (holds_comparison(options.run_dir)) throw refuse("a comparison");
  RunDirectory directory = RunDirectory::claim(options.run_dir);
  Plan plan = directory.plan();
  if (plan.runs > 1) throw refuse("a series");
  PuzzleKinds kinds;
  for (const PuzzleRow& row : all_puzzles()) kinds.push_back(row.kind);
  const std::unique_ptr<Puzzle> puzzle = directory.load_puzzle(kinds);
  check_outputs(RunDirectory::records(options.run_dir), {options.output});
  if (!options.output.empty()) plan.output = options.output;
  check_output(*puzzle, plan.output, options);
  plan.checkpoint_every = options.checkpoint_every.value_or(plan.checkpoint_every);
  const std::unique_ptr<Device> device = open_device(options, HUGE_VAL);
  RunStore store(*puzzle, monitor_, std::move(directory), options.budget);
  return run(*puzzle, plan, options, *device, store);
}

// A full disk leaves the result good, so it is only a warning.
SearchResult Call::run(const Puzzle& puzzle, const Plan& plan, const RunOptions& options, Device& device,
                       RunStore& store) {
  const Context context{puzzle, device, options};
  Outcome outcome = run_search(puzzle, plan, device, monitor_, {.storage = &store, .gentle = options.gentle});
  monitor_.on_end(puzzle.scale(plan.settings), outcome);
  write_output(puzzle, plan.output, outcome);
  if (!outcome.disk_failure.empty()) monitor_.on_warning(outcome.disk_failure);
  SearchResult result{result_json(context, outcome)};
  if (outcome.best) {
    const Elite& best = *outcome.best;
    result.text = puzzle.text(best);
    result.drawing = puzzle.draw(best);
    add_arrays(puzzle, best, result);
    if (const std::string warning = puzzle.warning(best); !warning.empty()) monitor_.on_warning(warning);
  }
  result.text += closing_line(puzzle.scale(plan.settings), outcome);
  return result;
}

}  // namespace evo::python
