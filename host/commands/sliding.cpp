// `sliding solve` and `sliding generate`.
#include "host/commands/sliding.h"

#include <fmt/format.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "host/commands/search_options.h"
#include "host/commands/values.h"
#include "host/run/console.h"
#include "host/run/devices.h"
#include "host/run/json_lines.h"
#include "host/run/result.h"
#include "host/run/series.h"
#include "host/run/signals.h"
#include "host/run/wording.h"
#include "puzzles/common/files.h"
#include "puzzles/sliding/puzzle.h"
#include "puzzles/sliding/reading.h"
#include "puzzles/sliding/rules.h"

namespace evo::sliding {
namespace {

struct BoardOptions {
  std::optional<Size> size;
  std::string goal = "blank-last";
  bool watch = false;
  std::optional<double> delay;
};

void add_board_options(Command& command, BoardOptions& options, const std::string& usual_size) {
  command.option({"--size", "WxH", "From 2x2 to 6x6 [" + usual_size + "]", [&](const std::string& text) {
                    const Extent extent = read_extent(text, no_key<std::uint32_t>);
                    options.size = checked_size(extent.width, extent.height);
                  }});
  command.option({"--goal",
                  "GOAL",
                  "blank-last, blank-first, or the tiles [blank-last]",
                  into(options.goal),
                  false,
                  {"blank-last", "blank-first"}});
}

// The boards of one `sliding solve`, which share a device and its pattern databases.
class BoardBatch {
 public:
  BoardBatch(const BoardOptions& boards, const RunOptions& run)
      : boards_(boards), run_(run), entries_(read_boards(file_or_tiles(run.input), boards.size)) {
    for (const Entry& entry : entries_) {
      const std::string size = size_name(entry.board);
      if (!goals_.contains(size)) goals_[size] = read_goal(boards.goal, {entry.board.width, entry.board.height});
    }
  }

  ExitStatus solve() {
    ExitStatus worst = ExitStatus::done;
    for (std::size_t index = 0; index < entries_.size() && stop_signal() == 0; ++index) {
      worst = std::max(worst, answer(entries_[index], index + 1));
    }
    if (entries_.size() > 1 && run_.runs == 1 && !run_.json) print(summary());
    return stop_signal() != 0 ? interrupted_by(stop_signal()) : worst;
  }

 private:
  ExitStatus answer(const Entry& entry, std::size_t number) {
    const Board& goal = goals_.at(size_name(entry.board));
    RunOptions options = run_;
    if (entries_.size() > 1) {
      options.input = entry.place + (entry.id.empty() ? "" : " (" + entry.id + ")");
      if (!options.run_dir.empty()) options.run_dir /= fmt::format("board-{}", number);
      if (!options.json) print(fmt::format("{}{}\n", number > 1 ? "\n" : "", options.input));
    }
    if (!entry.fault.empty()) {
      refuse(options, "invalid", goal, entry.fault);
      tell(fmt::format("{}: not the tiles of a {} board; {}", entry.place, size_name(goal), entry.fault));
      return ExitStatus::bad_input;
    }
    if (const std::string reason = why_unsolvable(entry.board, goal); !reason.empty()) {
      refuse(options, "impossible", goal, reason + hint(entry.board));
      return ExitStatus::no_answer;
    }
    return search(entry, goal, options);
  }

  ExitStatus search(const Entry& entry, const Board& goal, RunOptions& options) {
    if (device_) options.setup = {};
    if (!device_) device_ = open_device(options);
    const std::unique_ptr<Puzzle> puzzle = make_puzzle(entry.board, goal, &patterns_);
    const Plan plan = make_plan(*puzzle, options, *device_);
    const Context context{*puzzle, *device_, options};
    if (plan.runs > 1) {
      if (options.run_dir.empty()) return run_series(context, plan, nullptr);
      const RunDirectory directory = RunDirectory::create(options.run_dir, plan, *puzzle);
      return run_series(context, plan, &directory);
    }
    const Outcome outcome = start_run(context, plan, options.run_dir);
    cpu_seconds_ += outcome.standing.cpu_seconds;
    ++searched_;
    if (outcome.best && outcome.best->cost == 0) {
      const std::string letters = letters_of(*outcome.best);
      ++solved_;
      moves_ += letters.size();
      known_moves_ =
          known_moves_ && entry.known_length ? std::optional(*known_moves_ + *entry.known_length) : std::nullopt;
      if (boards_.watch) watch(entry.board, letters);
    }
    return deliver(context, outcome);
  }

  static std::string hint(const Board& board) {
    for (const char* usual : {"blank-last", "blank-first"}) {
      if (why_unsolvable(board, read_goal(usual, {board.width, board.height})).empty()) {
        return fmt::format("; it can be solved with --goal {}", usual);
      }
    }
    return "; swapping any two tiles would make it solvable";
  }

  static void refuse(const RunOptions& options, const std::string& status, const Board& goal,
                     const std::string& reason) {
    Json fields;
    describe_unanswered(status, goal, fields);
    fields["reason"] = reason;
    print(options.json ? answer_json(kind().name, options.input, fields)
                       : fmt::format("goal: {}\n{}: {}\n", one_line(goal), status, reason));
  }

  void watch(Board board, const std::string& letters) const {
    const bool terminal = isatty(STDOUT_FILENO) != 0;
    print(picture(board) + "the start\n");
    for (std::size_t move = 0; move < letters.size() && stop_signal() == 0; ++move) {
      for (const Stopwatch pause;
           pause.seconds() < boards_.delay.value_or(terminal ? 0.25 : 0) && stop_signal() == 0;) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
      }
      slide(board, letters[move]);
      const std::string back = terminal ? fmt::format("\x1b[{}A", board.height + 1) : "";
      print(fmt::format("{}{}move {} of {}: {}\n", back, picture(board), move + 1, letters.size(), letters[move]));
    }
  }

  [[nodiscard]] std::string summary() const {
    std::string line = fmt::format("\nsolved {} of {}", solved_, counted(entries_.size(), "board"));
    if (solved_ != 0) {
      line += fmt::format("; mean length {:.2f}", moves_ / solved_);
      if (known_moves_) line += fmt::format(" (the file's: {:.2f})", *known_moves_ / solved_);
    }
    return line +
           (searched_ != 0 ? fmt::format("; {:.3f} CPU-seconds a board\n", cpu_seconds_ / searched_) : "\n");
  }

  const BoardOptions& boards_;
  const RunOptions& run_;
  std::vector<Entry> entries_;
  std::map<std::string, Board> goals_;  // by size
  std::unique_ptr<Device> device_;      // opened for the first board that needs a search
  std::shared_ptr<Patterns> patterns_;

  std::uint32_t searched_ = 0, solved_ = 0;
  double moves_ = 0, cpu_seconds_ = 0;
  std::optional<double> known_moves_ = 0;
};

void add_solve_boards(Command& group) {
  Command& command = group.subcommand("solve", "Find a short way from each board to the goal");
  auto& boards = command.keep<BoardOptions>();
  command.example("sliding solve \"8 6 7 2 5 4 3 0 1\" --watch");
  command.example("sliding solve boards.txt --goal blank-first --json");
  add_board_options(command, boards, "a grid's own, or else square");
  command.flag("--watch", "Play each answer in the terminal", boards.watch);
  command.option({"--delay", "TIME", "The pause before each move watched [250ms in a terminal]",
                  [&](const std::string& text) { boards.delay = read_seconds(text); }});
  RunOptions& run = add_search_options(command, kind());
  command.positional("BOARDS", "A file of boards, or one board's tiles; 0, _ or . is the blank", into(run.input));
  command.action([&] {
    if (boards.watch && (run.json || run.runs > 1)) throw InputError("--watch takes neither --json nor --runs");
    BoardBatch batch(boards, run);
    const SignalGuard signals;
    return batch.solve();
  });
}

struct ShuffleOptions {
  BoardOptions boards;
  std::uint32_t count = 1;
  std::optional<std::uint32_t> moves;
  std::uint64_t seed = std::random_device()();
  std::filesystem::path output = "-";
};

void add_generate_boards(Command& group) {
  constexpr std::uint64_t most = 1'000'000;
  Command& command = group.subcommand("generate", "Make solvable boards");
  auto& options = command.keep<ShuffleOptions>();
  command.example("sliding generate --size 5x5 --count 10 -o boards.txt");
  add_board_options(command, options.boards, "4x4");
  command.option({"--count", "N", "How many [1]",
                  [&](const std::string& text) { options.count = read_count(text, 1, most); }});
  command.option({"--moves", "N", "Scramble the goal by this many moves [draw from all solvable boards]",
                  [&](const std::string& text) { options.moves = read_count(text, 0, most); }});
  command.option({"--seed", "N", "The same seed gives the same boards [random]",
                  [&](const std::string& text) { options.seed = read_count(text, 0, never); }});
  command.option({"-o,--output", "FILE", "Where they go [standard output]", into(options.output)});
  command.action([&] {
    const Board goal = read_goal(options.boards.goal, options.boards.size.value_or(Size{4, 4}));
    check_writable(options.output);
    std::string lines = fmt::format("# {}, seed {}, goal {}\n", size_name(goal), options.seed, one_line(goal));
    for (std::uint32_t number = 0; number < options.count; ++number) {
      lines += one_line(options.moves ? scrambled_board(goal, options.seed, number, *options.moves)
                                      : random_board(goal, options.seed, number));
      lines += '\n';
    }
    write_file(options.output, lines);
    return ExitStatus::done;
  });
}

}  // namespace
}  // namespace evo::sliding

void evo::add_sliding_commands(Command& program) {
  Command& group = program.subcommand("sliding", "Sliding tiles, from 2x2 to 6x6");
  sliding::add_solve_boards(group);
  sliding::add_generate_boards(group);
}
