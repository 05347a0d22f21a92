// The `eternity` group, with `check` and `generate`.
#include "host/commands/eternity.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "host/commands/eternity_options.h"
#include "host/commands/values.h"
#include "host/process/console.h"
#include "host/report/json_lines.h"
#include "puzzles/common/files.h"
#include "puzzles/eternity/board_files.h"
#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/output.h"
#include "puzzles/eternity/puzzle.h"
#include "puzzles/eternity/reading.h"
#include "puzzles/eternity/rules.h"

namespace evo::eternity {
namespace {

struct CheckOptions {
  std::string board;
  std::string pieces;
  std::filesystem::path output;
  ReadOptions read;
  bool json = false;
  bool quiet = false;
};

// A clue that the user asked for must hold. The starter, when it is only the default, earns a warning: people
// also compare boards made without it.
std::vector<std::string> faults_of(PieceSet& set, const Board& board, bool clues_bind) {
  std::vector<std::string> faults = judge(set.instance, board).faults;
  for (const int cell : broken_clues(set.instance, set.instance.clues, board)) {
    const Placement clue = set.instance.clues[cell];
    const std::string fault =
        fmt::format("{} does not have its clue, piece {} with {} turns", cell_name(cell, set.instance.width),
                    set.numbers[piece_of(clue)], turns_of(clue));
    (clues_bind ? faults : set.notes).push_back(clues_bind ? fault : "warning: " + fault);
  }
  return faults;
}

ExitStatus check_boards(const CheckOptions& options) {
  check_board_output(options.output);
  if (options.json && is_standard_output(options.output))
    throw InputError("--json and -o cannot both take standard output");
  std::vector<SetAndBoard> boards = read_boards(options.board, options.pieces, options.read);
  const std::string extension = lower_case(options.output.extension().string());
  check_board_output(options.output, boards.size(), source_name(options.board));
  std::string file, printed;
  std::vector<std::string> complaints;
  std::set<std::string> told;
  for (SetAndBoard& read : boards) {
    const std::vector<std::string> faults = faults_of(read.set, read.board, !options.read.clues.empty());
    for (const std::string& fault : faults) complaints.push_back(read.name + ": " + fault);
    std::erase_if(read.set.notes, [&](const std::string& note) { return !told.insert(note).second; });
    tell_notes(read.set, options.quiet);
    if (!options.output.empty()) file += board_file(read.set, read.board, extension);
    if (boards.size() > 1 && !options.json)
      printed += fmt::format("{}{}\n", printed.empty() ? "" : "\n", read.name);
    printed += options.json ? answer_json(kind().name, boards.size() > 1 ? read.name : input_of(options.board),
                                          checked_fields(read.set, read.board, faults))
                            : board_text(read.set, read.board);
  }
  if (!options.output.empty()) write_file(options.output, file);
  if (!is_standard_output(options.output)) print(printed);
  std::ranges::for_each(complaints, tell);
  return complaints.empty() ? ExitStatus::done : ExitStatus::no_answer;
}

void add_check(Command& group) {
  Command& command = group.subcommand("check", "Score a board and mark its mismatches; draw it, or convert it");
  auto& options = command.keep<CheckOptions>();
  command.example("eternity check board.et2 --pieces e2pieces.txt -o board.png");
  command.positional("BOARD", "A viewer link or a file of them, an .et2 file, or the editor's",
                     into(options.board));
  command.input_option({"--pieces", "PIECES", "The set that it must be made of, which also numbers its pieces",
                        into(options.pieces)});
  add_read_options(command, options.read);
  command.option({"-o,--output", "BOARD", fmt::format("Write it as {}", board_formats), into(options.output)});
  command.flag("--json", "Print the result as a line of JSON", options.json);
  command.flag("-q,--quiet", "Do not say how the files were read", options.quiet);
  command.action([&] { return check_boards(options); });
}

struct GenerateOptions {
  Size size{16, 16};
  Palette palette;  // 0 for the hardest
  std::uint64_t seed = std::random_device()();
  std::filesystem::path output = "-";
  std::filesystem::path solution;
};

ExitStatus generate_pieces(const GenerateOptions& options) {
  const auto [width, height] = options.size;
  Palette palette = hardest_palette(width, height);
  if (options.palette.frame != 0) palette.frame = options.palette.frame;
  if (options.palette.inner != 0) palette.inner = options.palette.inner;
  if (palette.frame + palette.inner >= most_colours) {
    throw InputError(fmt::format("{} frame and {} inner colours are past the limit of {} in all", palette.frame,
                                 palette.inner, most_colours - 1));
  }
  check_writable(options.output);
  check_board_output(options.solution);
  check_outputs({}, {options.output, options.solution});  // the first may be the default, standard output

  const Generated made = generate(width, height, options.seed, palette);
  if (!options.solution.empty()) {
    write_file(options.solution,
               board_file(plain_set(made.instance), made.solution, options.solution.extension().string()));
  }
  write_file(options.output, piece_list_of(made.instance));
  tell(fmt::format("a solvable {}x{} with {} frame and {} inner colours, from seed {}", width, height,
                   palette.frame, palette.inner, options.seed));
  return ExitStatus::done;
}

void add_generate(Command& group) {
  Command& command = group.subcommand("generate", "Make a solvable set of pieces with Eternity II's statistics");
  auto& options = command.keep<GenerateOptions>();
  const auto colours_into = [](int& count) {
    return [&count](const std::string& text) { count = static_cast<int>(read_count(text, 1, most_colours - 2)); };
  };
  command.example("eternity generate --size 8x8 -o pieces.txt --solution solution.et2");
  command.option({"--size", "WxH", "The board's columns and rows [16x16]",
                  [&](const std::string& text) { options.size = read_board_size(text); }});
  command.option({"--frame-colours", "N", "Colours between pieces of the frame [the hardest number]",
                  colours_into(options.palette.frame)});
  command.option({"--inner-colours", "N", "Colours between other pieces [the hardest number]",
                  colours_into(options.palette.inner)});
  command.option({"--seed", "N", "The same seed gives the same pieces [random]",
                  [&](const std::string& text) { options.seed = read_count(text, 0, never); }});
  command.option({"-o,--output", "PIECES", "Where the pieces go [standard output]", into(options.output)});
  command.output_option(
      {"--solution", "BOARD", fmt::format("Write a solution as {}", board_formats), into(options.solution)});
  command.action([&] { return generate_pieces(options); });
}

}  // namespace
}  // namespace evo::eternity

namespace evo {

void add_eternity_commands(Command& program) {
  Command& group = program.subcommand("eternity", "Eternity II, and other edge-matching puzzles");
  eternity::add_solve(group);
  eternity::add_boards(group);
  eternity::add_polish(group);
  eternity::add_count(group);
  eternity::add_check(group);
  eternity::add_generate(group);
}

}  // namespace evo
