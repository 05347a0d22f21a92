// Each function takes its command's options, makes the puzzle, and hands it to the driver.
#include "host/python/puzzles.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "host/cluster/rank_device.h"
#include "host/commands/eternity_options.h"
#include "host/commands/jigsaw_options.h"
#include "host/commands/sliding_boards.h"
#include "host/commands/sudoku_files.h"
#include "host/commands/sudoku_list.h"
#include "host/commands/tetris.h"
#include "host/commands/values.h"
#include "host/report/json_lines.h"
#include "puzzles/common/wording.h"
#include "puzzles/eternity/puzzle.h"
#include "puzzles/frame/reading.h"
#include "puzzles/jigsaw/given_costs.h"
#include "puzzles/jigsaw/puzzle.h"
#include "puzzles/pictures/picture_files.h"
#include "puzzles/sliding/puzzle.h"
#include "puzzles/tetris/evaluation.h"
#include "puzzles/tictactoe/puzzle.h"
#include "puzzles/tictactoe/rules.h"

namespace evo::python {
namespace {

std::vector<sudoku::Entry> entries_of(std::span<const std::uint8_t> digits, std::size_t cells,
                                      std::optional<sudoku::Shape> boxes) {
  const auto side = static_cast<int>(std::lround(std::sqrt(cells)));
  if (!boxes) boxes = sudoku::shape_of_size(side);
  if (!boxes || std::cmp_not_equal(boxes->cells(), cells))
    throw InputError(
        fmt::format("{} cells make no grid of these boxes; its side is from 4 to 25, and not prime", cells));
  std::vector<sudoku::Entry> entries(digits.size() / cells);
  for (std::size_t row = 0; sudoku::Entry& entry : entries) {
    const auto givens = digits.subspan(row * cells, cells);
    if (std::ranges::max(givens) > side)
      throw InputError(fmt::format("grid {} has the digit {}, past {}", row, std::ranges::max(givens), side));
    entry.line = row++;
    entry.clues.shape = *boxes;
    entry.clues.givens.assign(givens.begin(), givens.end());
    entry.fault = clash_in(entry.clues);
  }
  return entries;
}

SolvedGrids solve_grids(Monitor& monitor, const sudoku::Request& request, std::span<const sudoku::Entry> entries) {
  check_list_options(*request.run);
  SolvedGrids solved;
  for (const sudoku::Entry& entry : entries) {
    const std::size_t cells = entry.clues.givens.size();
    if (!entry.fault.empty()) continue;
    if (solved.cells != 0 && solved.cells != cells) throw InputError("puzzles of several sizes make no one array");
    solved.cells = cells;
  }
  const Stopwatch clock;
  sudoku::ListSolver solver(*request.kind, entries, *request.run, request.effort);
  solver.run(monitor, [&](std::size_t place, std::span<const sudoku::Attempt> attempts) {
    for (const sudoku::Attempt& attempt : attempts) {
      const sudoku::Answer& answer = attempt.answer;
      const sudoku::Grid& givens = entries[place++].clues.givens;
      const sudoku::Grid& grid = answer.status == sudoku::Answer::Status::solved ? answer.grid : givens;
      if (grid.size() == solved.cells) solved.grids.insert(solved.grids.end(), grid.begin(), grid.end());
      solved.grids.resize(place * solved.cells);
      solved.status.push_back(static_cast<std::uint8_t>(answer.status));
      solved.unique.push_back(static_cast<std::int8_t>(answer.unique ? int{*answer.unique} : -1));
      solved.signatures.push_back(attempt.summary.signature);
    }
    monitor.on_batch_progress(place, entries.size());
  });
  const Plan& plan = solver.plan();
  Json errors = Json::object();
  for (std::size_t row = 0; row < entries.size(); ++row) {
    if (!entries[row].fault.empty()) errors[std::to_string(row)] = entries[row].fault;
  }
  solved.json = answer_json(plan.puzzle, plan.input,
                            {{"device", solver.device().id},
                             {"method", plan.settings.method},
                             {"seed", plan.settings.seed},
                             {"population", plan.settings.population},
                             {"seconds", clock.seconds()},
                             {"stop", monitor.stop_requested() ? Json("signal") : Json()},
                             {"errors", errors}});
  return solved;
}

}  // namespace

SearchResult solve_jigsaw(Monitor& monitor, const Keywords& keywords, std::vector<Picture> pictures) {
  Call call("jigsaw solve", monitor);
  jigsaw::Source source;
  add_source_options(call.command, source);
  const RunOptions& options = call.search_options(jigsaw::kind());
  call.read(keywords);
  source.outputs = {options.output};
  source.in_memory = std::move(pictures);
  return call.search(jigsaw::Jigsaw(read_instance(options.input, source, options.threads, tell)), options);
}

SearchResult assemble_jigsaw(Monitor& monitor, const Keywords& keywords, std::span<const float> costs) {
  Call call("jigsaw solve", monitor);
  std::optional<Size> size;
  call.command.option({"--grid", "WxH", "", jigsaw::into_size(size, jigsaw::most_given_pieces)});
  const RunOptions& options = call.search_options(jigsaw::given_costs_kind());
  call.read(keywords);
  const auto [columns, rows] = size.value_or(Size{});
  return call.search(*jigsaw::make_given_costs({columns, rows}, {costs.begin(), costs.end()}), options);
}

std::vector<Picture> shuffle_jigsaw(Monitor& monitor, const Keywords& keywords,
                                    const std::optional<Picture>& photo) {
  Call call("jigsaw shuffle", monitor);
  std::string input, key_file;
  std::optional<Size> piece;
  jigsaw::Damage damage;
  std::uint64_t seed = std::random_device()();
  call.command.positional("PHOTO", "", into(input));
  call.command.option({"--piece", "N|WxH", "", jigsaw::into_size(piece)});
  add_damage_options(call.command, damage);
  call.command.output_option({"--key", "FILE", "", into(key_file)});
  call.command.option({"--seed", "N", "", [&](const std::string& text) { seed = read_count(text, 0, never); }});
  call.read(keywords);
  if (!key_file.empty()) check_writable(key_file);
  const auto [tiles, key] =
      shuffle(jigsaw::cut(photo ? *photo : read_picture(input), piece.value_or(Size{}), input), seed, damage);
  if (!key_file.empty()) write_file(key_file, key_to_json(key).dump() + '\n');
  return damage.missing != 0 ? tiles.pieces : std::vector{lay_out(tiles, 0)};
}

SearchResult solve_eternity(Monitor& monitor, const Keywords& keywords,
                            const std::map<std::string, std::string>& texts) {
  Call call("eternity solve", monitor);
  eternity::SolveOptions puzzle;
  add_puzzle_options(call.command, puzzle);
  RunOptions& options = call.search_options(eternity::kind());
  call.read(keywords);
  for (const auto& [name, text] : texts) puzzle.read.in_memory.emplace(name, Text(name, text));
  puzzle.pieces = std::exchange(options.input, eternity::input_of(options.input));
  return call.search(*puzzle_of(puzzle, options), options);
}

std::variant<SearchResult, SolvedGrids> solve_sudoku(Monitor& monitor, const Keywords& keywords, bool framed,
                                                     std::span<const std::uint8_t> digits, std::size_t cells,
                                                     const std::string& text) {
  const PuzzleKind& kind = framed ? sudoku::framed_kind() : sudoku::kind();
  Call call(kind.name + " solve", monitor);
  const sudoku::Request& request = sudoku::add_solve_options(call.command, kind);
  call.read(keywords);
  const RunOptions& options = *request.run;
  const std::vector<sudoku::Entry> entries = !digits.empty() ? entries_of(digits, cells, request.boxes)
                                             : !text.empty() ? frame::read_puzzles(Text(options.input, text))
                                                             : sudoku::PuzzleList(request).entries;
  if (entries.size() == 1 && !entries[0].fault.empty()) throw InputError(options.input + ": " + entries[0].fault);
  if (!is_one_search(entries, request)) return solve_grids(monitor, request, entries);
  return call.search(*sudoku::make_puzzle(entries[0].clues, request.effort), options);
}

// The boards share a device, and the pattern databases on it.
std::vector<SearchResult> solve_sliding(Monitor& monitor, const Keywords& keywords) {
  Call call("sliding solve", monitor);
  sliding::BoardOptions given;
  add_board_options(call.command, given, "");
  RunOptions& options = call.search_options(sliding::kind());
  call.read(keywords);
  const sliding::Boards boards(given, options.input);
  if (boards.entries.size() > 1) check_list_options(options);
  for (const sliding::Entry& entry : boards.entries) {
    if (!entry.fault.empty()) throw InputError(entry.place + ": " + entry.fault);
  }
  options.json = true;
  std::unique_ptr<Device> device;
  std::shared_ptr<sliding::Patterns> patterns;
  std::vector<SearchResult> results;
  for (const sliding::Entry& entry : boards.entries) {
    if (!results.empty() && monitor.stop_requested()) break;
    if (boards.refusal(entry, options)) {
      results.push_back({call.printed().back()});
      continue;
    }
    const std::unique_ptr<Puzzle> puzzle = make_puzzle(entry.board, boards.goal_of(entry), &patterns);
    if (!device) device = boards.entries.size() == 1 ? open_device(options, *puzzle) : open_device(options);
    results.push_back(call.search(*puzzle, options, *device));
  }
  return results;
}

SearchResult train_tetris(Monitor& monitor, const Keywords& keywords) {
  Call call("tetris train", monitor);
  tetris::Instance instance;
  add_instance_options(call.command, instance);
  RunOptions& options = call.search_options(tetris::kind());
  call.read(keywords);
  options.input = tetris::board_name(instance.height);
  return call.search(*make_puzzle(instance), options);
}

std::vector<std::uint64_t> evaluate_tetris(Monitor& monitor, const Keywords& keywords,
                                           const std::vector<std::vector<double>>& weights) {
  Call call("tetris play", monitor);
  tetris::PlayOptions play;
  RunOptions options;
  call.command.positional("PLAYER", "", into(options.input));
  add_game_options(call.command, play, options);
  add_device_options(call.command, options);
  call.read(keywords);
  if (options.budget.seconds) throw InputError("--time would cap some players' games sooner; use --max-pieces");

  tetris::SavedPlayer last =
      weights.empty() ? tetris::read_player(options.input, play.features) : tetris::SavedPlayer{};
  std::vector<tetris::Weights> players(weights.empty() ? 1 : 0, last.player.weights);
  for (const std::vector<double>& row : weights) {
    last.player = in_context(fmt::format("player {}", players.size()),
                             [&] { return tetris::player_from_list(row, play.features); });
    players.push_back(last.player.weights);
  }
  const tetris::PlayPlan plan(play, options, last);
  const std::size_t games = players.size() * plan.games;
  constexpr std::size_t most_games = 100'000'000;
  if (games > most_games)
    throw InputError(fmt::format("{} games are past the limit of {}", games, readable_count(most_games)));
  tetris::Round round = plan.round;
  round.name.seed = options.seed ? *options.seed : std::random_device()();
  round.deals = plan.games;
  const std::unique_ptr<Device> device = open_device(options, plan.core_seconds() * players.size());
  return lines_of_players(*device, players, plan.source, round, [&](std::size_t over) {
    monitor.on_batch_progress(over, games);
    return !monitor.stop_requested();
  });
}

SearchResult evolve_tictactoe(Monitor& monitor, const Keywords& keywords) {
  Call call("tictactoe evolve", monitor);
  std::vector<tictactoe::Position> lessons;
  call.command.input_option({"--games", "FILE", "", [&](const std::string& path) {
                               lessons = tictactoe::Game().read_games(Text::read(path));
                             }});
  RunOptions& options = call.search_options(tictactoe::kind());
  call.read(keywords);
  options.input = "3x3";
  return call.search(*tictactoe::make_puzzle(lessons), options);
}

SearchResult resume(Monitor& monitor, const Keywords& keywords) {
  Call call("resume", monitor);
  RunOptions options;
  call.command.positional("DIR", "", into(options.run_dir));
  call.command.option({"--output", "FILE", "", into(options.output)});
  add_resume_options(call.command, options);
  call.read(keywords);
  return call.resume(options);
}

}  // namespace evo::python
