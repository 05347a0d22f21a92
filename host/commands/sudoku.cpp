// The options of `sudoku` and `frame`.
#include "host/commands/sudoku.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "host/commands/search_options.h"
#include "host/commands/sudoku_actions.h"
#include "host/commands/values.h"
#include "puzzles/common/text.h"
#include "puzzles/sudoku/puzzle.h"

namespace evo::sudoku {
namespace {

constexpr std::uint32_t most_generated = 10'000'000;

bool is_framed(const PuzzleKind& kind) { return &kind == &framed_kind(); }

Shape read_boxes(const std::string& text) {
  const Extent box = read_extent(text, Shape::largest);
  if (std::min(box.width, box.height) < 2 || box.width * box.height > Shape::largest) {
    throw InputError(fmt::format("a box is at least 2x2, and has at most {} cells", Shape::largest));
  }
  return {static_cast<int>(box.width), static_cast<int>(box.height)};
}

Shape read_grid_size(const std::string& text) {
  const Extent grid = read_extent(text, Shape::largest);
  const std::optional<Shape> shape = shape_of_size(static_cast<int>(grid.width));
  if (!shape || grid.width != grid.height)
    throw InputError("a grid is square, and its side is from 4 to 25 and not prime");
  return *shape;
}

Level read_level(const std::string& text) {
  for (std::size_t level = 0; level < level_names.size(); ++level) {
    if (lower_case(text) == level_names[level] || text == std::to_string(level + 1))
      return static_cast<Level>(level);
  }
  throw InputError(fmt::format("'{}' is not one of {}, or 1 to 5", text, fmt::join(level_names, ", ")));
}

Request& keep_request(Command& command, const PuzzleKind& kind, const RunOptions& run) {
  return command.keep<Request>() = {.command = &command, .kind = &kind, .run = &run};
}

Request& add_input(Command& command, const PuzzleKind& kind, RunOptions& run) {
  Request& request = keep_request(command, kind, run);
  if (is_framed(kind)) {
    command.positional("FILE",
                       "One puzzle or many, each as lines top:, right:, bottom: and left:", into(run.input));
  } else {
    command.positional("FILE|STRING",
                       "A file of one puzzle or many; or a puzzle's cells, or a link that holds them",
                       into(run.input));
    command.option({"--box", "WxH", "The boxes, if they are not the squarest, lying flat",
                    [&](const std::string& text) { request.boxes = read_boxes(text); }});
  }
  command.option({"--effort", "N", "Dead ends that an exact search may meet [a few seconds' worth]",
                  [&](const std::string& text) { request.effort = read_count(text, 1, never); }});
  return request;
}

void add_plain_options(Command& command, RunOptions& run) {
  command.option({"--threads", "N", "CPU threads [all]",
                  [&](const std::string& text) { run.threads = static_cast<int>(read_count(text, 1, 1024)); }});
  command.flag("--json", "Print each result as a line of JSON", run.json);
  command.flag("-q,--quiet", "Show no progress", run.quiet);
  command.config_option();
}

void add_grid_solve(Command& group, const PuzzleKind& kind) {
  Command& command =
      group.subcommand("solve", "Solve one puzzle or a file of them, and say whether each is unique");
  command.example(kind.name + " solve puzzles.txt");
  command.example(kind.name + " solve puzzle.txt --method exact -o solution.svg");
  const Request& request = add_solve_options(command, kind);
  command.action([&] { return solve_puzzles(request); });
}

void add_grid_rate(Command& group, const PuzzleKind& kind) {
  Command& command = group.subcommand("rate", "Rate puzzles, and show the techniques that they need");
  command.example(kind.name + " rate puzzles.txt");
  RunOptions& run = add_search_options(command, kind);
  Request& request = add_input(command, kind, run);
  command.option({"--by", "techniques|ga",
                  "ga: the mean generations of --runs searches, 10 by default [techniques]",
                  [&](const std::string& text) {
                    Parameter{.name = "by", .help = "", .choices = {"techniques", "ga"}}.check(lower_case(text));
                    request.by_ga = lower_case(text) == "ga";
                  }});
  if (is_framed(kind)) {
    command.input_option(
        {"--model", "MODEL.json", "Also predict the rating, with a model from 'train'", into(request.model)});
  }
  command.action([&] { return rate_puzzles(request); });
}

void add_grid_explain(Command& group, const PuzzleKind& kind) {
  Command& command =
      group.subcommand("explain", "Give the steps of a solution in words, or name a mistyped given");
  command.example(kind.name + " explain puzzle.txt --next");
  RunOptions& run = keep_run_options(command);
  Request& request = add_input(command, kind, run);
  command.flag("--next", "Give only the first step, as a hint", request.next_only);
  add_plain_options(command, run);
  command.action([&] { return explain_puzzles(request); });
}

void add_grid_generate(Command& group, const PuzzleKind& kind) {
  Command& command = group.subcommand("generate", "Make puzzles that have one solution");
  command.example(kind.name + " generate --level hard --count 4 -o puzzles.svg --solutions solutions.svg");
  RunOptions& run = keep_run_options(command);
  Request& request = keep_request(command, kind, run);
  Order& order = request.order;
  command.option({"--count", "N", "How many [1]",
                  [&](const std::string& text) { request.count = read_count(text, 1, most_generated); }});
  command.option({"--level",
                  "NAME",
                  fmt::format("{} [any]", fmt::join(level_names, ", ")),
                  [&](const std::string& text) { order.level = read_level(text); },
                  false,
                  {level_names.begin(), level_names.end()}});
  if (is_framed(kind)) {
    order.sums = 36;
    command.option({"--sums", "N", "How many sums to keep; with fewer than all, there are givens too [36]",
                    [&](const std::string& text) { order.sums = static_cast<int>(read_count(text, 0, 36)); }});
  } else {
    command.option({"--size", "N", "The grid's side, from 4 to 25 [9]",
                    [&](const std::string& text) { order.shape = read_grid_size(text); }});
  }
  command.flag("--symmetric", "Keep the pattern of givens the same under a half turn", order.symmetric);
  command.option({"--seed", "N", "The same seed gives the same puzzles [random]",
                  [&](const std::string& text) { run.seed = read_count(text, 0, never); }});
  command.option({"-o,--output", "FILE", "Where the puzzles go, as text or drawn as .svg", into(run.output)});
  command.output_option({"--solutions", "FILE", "Likewise for their solutions", into(request.solutions)});
  add_plain_options(command, run);
  command.action([&] { return generate_puzzles(request); });
}

void add_rater_train(Command& group) {
  Command& command = group.subcommand("train", "Evolve a network that predicts the rating");
  command.example("frame train puzzles.txt -o model.json");
  RunOptions& run = add_search_options(command, frame::rater_kind());
  const Request& request = add_input(command, framed_kind(), run);
  command.option({"-o,--output", "MODEL.json", "Where the model goes", into(run.output)});
  command.action([&] { return train_rater(request); });
}

Command& add_grid_group(Command& program, const PuzzleKind& kind, const std::string& about) {
  Command& group = program.subcommand(kind.name, about);
  add_grid_solve(group, kind);
  add_grid_rate(group, kind);
  add_grid_explain(group, kind);
  add_grid_generate(group, kind);
  return group;
}

}  // namespace

const Request& add_solve_options(Command& command, const PuzzleKind& kind) {
  PuzzleKind with_exact = kind;
  with_exact.methods.push_back({"exact", "exhaustive search on the CPU, with no evolution"});
  RunOptions& run = add_search_options(command, with_exact);
  const Request& request = add_input(command, kind, run);
  command.option({"-o,--output", "FILE", "Where the solutions go, as text or drawn as .svg", into(run.output)});
  return request;
}

}  // namespace evo::sudoku

void evo::add_sudoku_commands(Command& program) {
  sudoku::add_grid_group(program, sudoku::kind(), "Sudoku, from 4x4 to 25x25");
}

void evo::add_frame_commands(Command& program) {
  sudoku::add_rater_train(
      sudoku::add_grid_group(program, sudoku::framed_kind(), "Frame Sudoku, whose clues are sums"));
}
