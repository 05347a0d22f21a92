// `eternity solve` and `eternity count`, which both go through the driver.
#include <fmt/format.h>

#include <algorithm>

#include "host/commands/eternity_options.h"
#include "host/commands/eternity_sources.h"
#include "host/commands/search_options.h"
#include "host/process/console.h"
#include "host/store/checkpoint.h"
#include "kernels/eternity/near_misses.h"
#include "kernels/eternity/rounds.h"
#include "puzzles/eternity/count.h"
#include "puzzles/eternity/families.h"
#include "puzzles/eternity/puzzle.h"
#include "puzzles/eternity/rules.h"

namespace evo::eternity {
namespace {

// Why an earlier run's plans do not suit this puzzle, if they do not.
std::optional<std::string> difference(const RunDirectory& run, const Instance& now) {
  const std::unique_ptr<Puzzle> earlier = run.load_puzzle({&kind()});
  const Instance& before = set_of(*earlier).instance;
  if (before.width != now.width || before.pieces != now.pieces) return "that run has other pieces";
  if (before.clues != now.clues) return "that run has other clues; give the same --clues";
  return std::nullopt;
}

std::vector<Plan> plans_of(const RunDirectory& run) {
  try {
    if (!std::filesystem::exists(run.checkpoint())) return {};
    const auto saved = Elite::unpack<PlanPopulation>(read_live_buffer(run.checkpoint(), plans_buffer));
    return saved.empty() ? std::vector<Plan>() : std::vector(saved[0].plans().begin(), saved[0].plans().end());
  } catch (const DamagedCheckpoint& damage) {
    throw InputError(
        fmt::format("{} is damaged: {}; 'resume' that run to mend it", run.checkpoint().string(), damage.what()));
  }
}

// Those of the run with the best board, among the runs of this very puzzle.
std::vector<Plan> best_plans(const Paths& runs, const Instance& instance, bool quiet) {
  std::optional<std::pair<Cost, std::filesystem::path>> best;
  for (const std::filesystem::path& path : runs) {
    const RunDirectory run(path);
    const std::pair own{run.best().value_or(BestRecord()).elite.cost, path};
    if (!difference(run, instance) && (!best || own < best)) best = own;
  }
  std::vector<Plan> plans = best ? plans_of(RunDirectory(best->second)) : std::vector<Plan>();
  if (plans.empty() && !quiet)
    tell((best ? best->second : runs.front()).string() + " has no plans, so only its boards are taken");
  return plans;
}

// The search goes on from the best board, and polishes the best of the next few families with it.
std::unique_ptr<Puzzle> puzzle_from_earlier(const SolveOptions& puzzle, const RunOptions& options) {
  BoardReader reader(puzzle.pieces, puzzle.read);
  for (const std::string& source : puzzle.from) {
    if (!RunDirectory::holds_run(source) || RunDirectory(source).plan().puzzle != kind().name) continue;
    if (const auto why = difference(RunDirectory(source), reader.pieces().instance))
      throw InputError(source + ": " + *why);
  }
  std::map<std::string, std::string> turnings;
  Gathered gathered = gather_boards(puzzle.from, reader, [&](BoardReader::Read& read) {
    read.board = fitted_to_clues(*read.set, read.board, read.name, turnings[read.name]);
  });
  check_outputs(gathered.files, {options.output});
  const std::vector<PooledBoard> pool = pool_boards(std::move(gathered.boards));
  if (pool.empty() && gathered.runs.empty()) throw InputError(puzzle.from.front() + " has no board to start from");

  PieceSet set = pool.empty() ? reader.pieces() : *pool.front().set;
  Start start;
  for (const PooledBoard& board : pool) {
    const bool suits =
        board.set->instance.clues == set.instance.clues && board.set->instance.width == set.instance.width;
    if (start.board.empty()) {
      start.board = board.board;
      if (!turnings[board.name].empty()) set.notes.push_back(turnings[board.name]);
    } else if (board.is_best_of_family && suits && start.others.size() + 1 < NearMisses::most) {
      start.others.push_back(board.board);
    }
  }
  if (pool.size() > 1) {
    set.notes.push_back(fmt::format("{}: starting from this board, whose score of {} is the best of {} boards",
                                    pool.front().name, pool.front().score, pool.size()));
  }
  tell_notes(set, options.quiet);
  if (!gathered.runs.empty()) start.plans = best_plans(gathered.runs, set.instance, options.quiet);
  return in_context(source_name(puzzle.from.front()),
                    [&] { return make_puzzle(std::move(set), std::move(start)); });
}

PieceSet told_pieces(const SolveOptions& puzzle, const RunOptions& options) {
  PieceSet set = read_pieces(puzzle.pieces, puzzle.read);
  tell_notes(set, options.quiet);
  return set;
}

void tell_of_identical_pieces(const Instance& instance) {
  std::vector<Edges> pieces;
  pieces.reserve(instance.pieces.size());
  for (const Edges& piece : instance.pieces) {
    pieces.push_back(instance.turnable ? std::min({piece, turned(piece, 1), turned(piece, 2), turned(piece, 3)})
                                       : piece);
  }
  std::ranges::sort(pieces);
  if (std::ranges::adjacent_find(pieces) != pieces.end())
    tell("some pieces are identical; boards that only exchange them count as different solutions");
}

}  // namespace

void add_puzzle_options(Command& command, SolveOptions& puzzle) {
  add_read_options(command, puzzle.read);
  command.input_option(
      {"--from", "BOARD|RUN_DIR|FOLDER...",
       "Polish these partial or full boards, and go on from the best. A run also gives its plans. "
       "It may be repeated",
       [&](const std::string& source) {
         if (!source.empty()) puzzle.from.push_back(source);
       }});
}

std::unique_ptr<Puzzle> puzzle_of(const SolveOptions& puzzle, const RunOptions& options) {
  return puzzle.from.empty() ? make_puzzle(told_pieces(puzzle, options)) : puzzle_from_earlier(puzzle, options);
}

void add_solve(Command& group) {
  Command& command = group.subcommand("solve", "Search for the board with the most matching edges");
  auto& puzzle = command.keep<SolveOptions>();
  command.example("eternity solve e2pieces.txt --time 10m -o best.png");
  add_puzzle_options(command, puzzle);
  RunOptions& options = add_search_options(command, kind());
  command.positional("PIECES", "A list of pieces, or a full board or its viewer link", into(puzzle.pieces));
  command.option(
      {"-o,--output", "BOARD", fmt::format("Where the best board goes: {}", board_formats), into(options.output)});
  command.action([&] {
    options.input = input_of(puzzle.pieces);
    return solve(*puzzle_of(puzzle, options), options);
  });
}

void add_count(Command& group) {
  Command& command = group.subcommand("count", "Count every solution, or prove that there is none");
  auto& puzzle = command.keep<SolveOptions>();
  command.example("eternity count pieces.txt --time 1h -o solutions.url");
  add_read_options(command, puzzle.read);
  RunOptions& options = add_search_options(command, count_kind());
  command.positional("PIECES", "A list of pieces, or a full board or its viewer link", into(puzzle.pieces));
  command.option(
      {"-o,--output", "LIST.url", "Where the solutions go, as a link on each line", into(options.output)});
  command.action([&] {
    options.input = input_of(puzzle.pieces);
    PieceSet set = told_pieces(puzzle, options);
    if (!options.quiet) tell_of_identical_pieces(set.instance);
    return solve(*in_context(source_name(puzzle.pieces), [&] { return make_count(std::move(set)); }), options);
  });
}

}  // namespace evo::eternity
