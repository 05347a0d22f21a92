// How each parser is called, and what must hold of its result.
#include "tests/input/parsers.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "host/commands/config.h"
#include "host/commands/values.h"
#include "host/store/checkpoint.h"
#include "host/store/history.h"
#include "host/store/list_records.h"
#include "host/store/records.h"
#include "puzzles/common/files.h"
#include "puzzles/eternity/board_files.h"
#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/reading.h"
#include "puzzles/eternity/rules.h"
#include "puzzles/frame/model_files.h"
#include "puzzles/frame/reading.h"
#include "puzzles/jigsaw/folder.h"
#include "puzzles/jigsaw/instance.h"
#include "puzzles/pictures/picture_files.h"
#include "puzzles/sliding/reading.h"
#include "puzzles/sliding/rules.h"
#include "puzzles/sudoku/drawing.h"
#include "puzzles/sudoku/reading.h"
#include "puzzles/tetris/players.h"
#include "puzzles/tetris/setting.h"
#include "puzzles/tictactoe/strategy_files.h"

namespace evo::test {
namespace {

using Bytes = std::string_view;

void demand(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

// What the program has written, it must not refuse.
template <class Read>
auto reread(Read read) {
  try {
    return read();
  } catch (const std::runtime_error& error) {
    throw std::logic_error(std::string("its own output is refused: ") + error.what());
  }
}

// A file with a path, which never touches a disk.
class MemoryFile {
 public:
  explicit MemoryFile(Bytes bytes) {
    demand(write(file_.number(), bytes.data(), bytes.size()) == std::ssize(bytes), "no file can be made");
  }
  [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(file_.number()); }

 private:
  Descriptor file_{memfd_create("input", 0)};
};

template <class Read>
void parse_grids(Bytes bytes, Read read) {
  for (const sudoku::Entry& entry : read(Text("in", bytes))) {
    if (!entry.fault.empty()) continue;
    const sudoku::Clues again = reread([&] { return read(Text("again", file_text(entry.clues))).front().clues; });
    demand(again.givens == entry.clues.givens && again.frame == entry.clues.frame, "a Sudoku reads back changed");
  }
}

void parse_sudoku(Bytes bytes) {
  parse_grids(bytes, [](const Text& text) { return sudoku::read_puzzles(text); });
}

void parse_frame(Bytes bytes) { parse_grids(bytes, frame::read_puzzles); }

void parse_sliding(Bytes bytes) {
  for (const sliding::Entry& entry : sliding::read_boards(Text("in", bytes), {})) {
    if (!entry.fault.empty()) continue;
    const auto again = reread([&] { return sliding::read_boards(Text("again", one_line(entry.board)), {}); });
    demand(again.size() == 1 && again.front().board == entry.board, "a board reads back changed");
  }
}

void parse_sliding_goal(Bytes bytes) {
  demand(sliding::read_goal(MemoryFile(bytes).path(), {3, 3}).tiles.size() == 9, "a goal has another size");
}

void parse_tetris_pieces(Bytes bytes) {
  const std::string text = pieces_text(tetris::read_pieces(MemoryFile(bytes).path()));
  demand(pieces_text(reread([&] { return tetris::pieces_from_text(text); })) == text, "games read back changed");
}

void parse_games(Bytes bytes) {
  const tictactoe::Game game;
  for (const tictactoe::Position position : game.read_games(Text("in", bytes))) {
    demand(!game.over(position), "a game goes on past its end");
  }
}

void parse_hints(Bytes bytes) {
  jigsaw::Tiles tiles = jigsaw::cut(Picture::blank({6, 4}), {2, 2}, "");
  tiles.names = {"a.png", "b.png", "c d.png", "E.png", "e.png", "7"};
  const jigsaw::Turning turning = tiles.turning(bytes.size() % 2 == 0);
  for (const jigsaw::Pin& pin : read_hints(Text("in", bytes, text_with_file_names), tiles, turning).pins) {
    demand(pin.column < 3 && pin.row < 2 && pin.pose < turning.pose(6), "a pin is off the board");
  }
}

void check_board(const eternity::SetAndBoard& found) {
  const int score = judge(found.set.instance, found.board).score;
  const std::string link = link_of(found.set, found.board);
  demand(score <= found.set.instance.inner_edges() && !link.empty(), "a board scores too much");
}

// The set of 4x4 for which the sample clues and boards are.
const std::string& small_set() {
  static const MemoryFile file(piece_list_of(eternity::generate(4, 4, 1).instance));
  static const std::string path = file.path();
  return path;
}

void parse_pieces(Bytes bytes) {
  const eternity::Instance found = eternity::read_pieces(MemoryFile(bytes).path()).instance;
  const MemoryFile written(piece_list_of(found));
  const eternity::ReadOptions as_written{.overrides = {.side_order = "NESW", .rim_label = 0}};
  const auto again = reread([&] { return eternity::read_pieces(written.path(), as_written).instance; });
  demand(again.width == found.width && again.height == found.height, "a set reads back changed");
}

void parse_clues(Bytes bytes) {
  const eternity::Instance found = eternity::read_pieces(small_set(), {MemoryFile(bytes).path()}).instance;
  const eternity::Verdict verdict = judge(found, found.clues);
  demand(verdict.faults.empty() && verdict.mismatches.empty(), "the clues break a rule");
}

void parse_board(Bytes bytes) {
  std::ranges::for_each(eternity::read_boards(MemoryFile(bytes).path(), ""), check_board);
}

void parse_start(Bytes bytes) {
  for (const auto& [set, board, name] : eternity::BoardReader(small_set(), {}).read(MemoryFile(bytes).path())) {
    std::string note;
    const eternity::SetAndBoard found{*set, fitted_to_clues(*set, board, name, note)};
    check_board(found);
    demand(judge(found.set.instance, found.board).faults.empty(), "a start is illegal");
  }
}

void parse_key(Bytes bytes) {
  const jigsaw::Key key = jigsaw::read_key(MemoryFile(bytes).path());
  demand(key.pieces() == 0 || accuracy_by_index(key, key.truth, {}).direct == 1, "a key does not fit itself");
}

void parse_player(Bytes bytes) {
  const tetris::Player player = tetris::read_player(MemoryFile(bytes).path()).player;
  demand(std::ranges::count(player.weights, 0) < std::ssize(player.weights), "a player has no weight");
}

void parse_weights(Bytes bytes) {
  const tetris::Player player = tetris::read_player(MemoryFile(bytes).path(), "dellacherie").player;
  demand(tetris::features_text(player.features) == "dellacherie", "bare weights are for other features");
}

void parse_strategy(Bytes bytes) {
  const tictactoe::Player player = tictactoe::read_player(MemoryFile(bytes).path(), tictactoe::Game());
  demand(std::has_single_bit(player({})), "a strategy has no first move");
}

void parse_model(Bytes bytes) {
  const double rating = frame::read_model(MemoryFile(bytes).path()).predict({.frame = sudoku::Frame{{6, 15, 24}}});
  demand(rating >= 1, "a model predicts no rating");
}

void parse_config(Bytes bytes) {
  const std::vector<std::string> known{"method", "seed", "population", "islands", "time", "output", "json"};
  for (const ConfigEntry& entry : read_config(MemoryFile(bytes).path(), known)) {
    demand(std::ranges::count(known, entry.name) == 1, "an option is not known");
  }
}

void parse_count(Bytes bytes) { demand(read_count(bytes, 0, 1'000'000) <= 1'000'000, "a count is out of range"); }
void parse_number(Bytes bytes) { demand(std::isfinite(read_number(bytes)), "a number is not finite"); }
void parse_time(Bytes bytes) { demand(read_seconds(bytes) >= 0, "a time is negative"); }
void parse_size(Bytes bytes) { demand(read_extent(bytes, 99).height <= 99, "a size is out of range"); }

// It has the buffers of the checkpoint among the fixtures.
class IdleSearch final : public Search {
 public:
  using Search::Search;

  void visit_state(const BufferVisitor& visit) override {
    visit("counts", counts_, Keep::saved);
    visit("ballast", ballast_, Keep::saved);
  }
  void advance(const Slice& /*slice*/) override {}
  std::vector<Summary> summaries() override { return {Summary{}}; }
  Elite best(std::uint32_t /*instance*/) override { return {}; }

 private:
  Buffer<std::uint64_t> counts_{2};
  Buffer<std::byte> ballast_{10};
};

void parse_checkpoint(Bytes bytes) {
  constexpr std::uint64_t fixtures_run = 0xE5D298ED040E0336;
  static const std::unique_ptr<Device> cpu = open_cpu(1);
  static IdleSearch search(*cpu);
  [[maybe_unused]] static const bool allocated = (search.allocate(), true);
  load_checkpoint(MemoryFile(bytes).path(), fixtures_run, search);
}

// No mutation would get past the checksum by itself.
void parse_checkpoint_with_its_checksum(Bytes bytes) {
  std::string mended(bytes);
  if (const auto body = std::ssize(mended) - std::ptrdiff_t{sizeof(std::uint64_t)}; body >= 0) {
    const std::uint64_t sum = checksum(bytes.substr(0, body));
    std::memcpy(&mended[body], &sum, sizeof sum);
  }
  parse_checkpoint(mended);
}

template <auto read>
void parse_record(Bytes bytes) {
  const std::string text = to_text(read(bytes));
  demand(to_text(reread([&] { return read(text); })).size() <= text.size(), "a record grows");
}

void parse_list(Bytes bytes) {
  if (parse_list_record(bytes).invocation.words.empty()) throw InputError("it names no command");
}

void parse_list_journal(Bytes bytes) {
  const auto ignore = [](std::size_t /*place*/, const BatchItem& /*item*/) {};
  const std::size_t sound = parse_journal(bytes, ignore);
  demand(sound <= bytes.size(), "a journal grows");
  if (sound == 0) unpack_items(bytes, ignore);  // which no mutation would reach past the checksum
}

void parse_history(Bytes bytes) {
  if (read_history(MemoryFile(bytes).path()).empty()) throw InputError("it has no rows");
}

void parse_saved_jigsaw(Bytes bytes) {
  const std::string saved = save_instance(jigsaw::load_instance(bytes));
  demand(save_instance(reread([&] { return jigsaw::load_instance(saved); })) == saved, "a jigsaw loads changed");
}

void parse_archive(Bytes bytes) {
  const std::optional<Archive> archive = unpack(bytes, "in", jigsaw::most_files);
  if (!archive) throw InputError("it is no archive");
  const jigsaw::Tiles tiles = jigsaw::read_folder(*archive, "in").tiles;
  demand(tiles.count() >= 2 && std::ssize(tiles.names) == tiles.count(), "an archive gives too few tiles");
}

// No mutation would get past a zip's checksums. So each line is a path, whose file is one of three sizes.
void parse_archive_paths(Bytes bytes) {
  Archive archive;
  for (const Text text("in", bytes, text_with_file_names); const Line& line : text.lines())
    archive[line.text] = "P2 1 " + std::to_string(1 + line.text.size() % 3) + " 9 1 2 3\n";
  const jigsaw::Folder folder = jigsaw::read_folder(archive, "in");
  demand(folder.files.front().parent_path() == folder.files.back().parent_path(), "two folders are mixed");
}

constexpr auto all_parsers = std::to_array<Parser>({
    {"lists", "sudoku", parse_sudoku},
    {"lists", "frame", parse_frame},
    {"lists", "sliding", parse_sliding},
    {"lists", "sliding goal", parse_sliding_goal},
    {"lists", "tetris pieces", parse_tetris_pieces},
    {"lists", "games", parse_games},
    {"lists", "hints", parse_hints},
    {"eternity", "pieces", parse_pieces},
    {"eternity", "clues", parse_clues},
    {"eternity", "board", parse_board},
    {"eternity", "start", parse_start},
    {"options", "key", parse_key},
    {"options", "player", parse_player},
    {"options", "weights", parse_weights},
    {"options", "strategy", parse_strategy},
    {"options", "model", parse_model},
    {"options", "config", parse_config},
    {"options", "count", parse_count},
    {"options", "number", parse_number},
    {"options", "time", parse_time},
    {"options", "size", parse_size},
    {"runs", "checkpoint", parse_checkpoint},
    {"runs", "checkpoint with its checksum", parse_checkpoint_with_its_checksum},
    {"runs", "settings", parse_record<read_plan_record>},
    {"runs", "best", parse_record<read_best_record>},
    {"runs", "status", parse_record<read_status_record>},
    {"runs", "history", parse_history},
    {"runs", "list", parse_list},
    {"runs", "journal", parse_list_journal},
    {"runs", "saved jigsaw", parse_saved_jigsaw},
    {"tiles", "archive", parse_archive},
    {"tiles", "paths in an archive", parse_archive_paths},
});

}  // namespace

bool Parser::accepts(std::string_view bytes) const {
  try {
    read(bytes);
    return true;
  } catch (const InputError&) {
    return false;
  } catch (const BrokenRule&) {
    return false;
  } catch (const DamagedCheckpoint&) {
    return false;
  }
}

std::span<const Parser> parsers() { return all_parsers; }

}  // namespace evo::test
