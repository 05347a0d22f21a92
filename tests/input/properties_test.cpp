// What holds for any input: that which is written reads back, and breeding keeps every individual legal.
// RapidCheck draws the cases from one seed, unless RC_PARAMS names another: RC_PARAMS="seed=7 max_success=1000".
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <numeric>

#include "kernels/device/random.h"
#include "kernels/evolution/ga_search.h"
#include "puzzles/common/json.h"
#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/output.h"
#include "puzzles/eternity/puzzle.h"
#include "puzzles/eternity/reading.h"
#include "puzzles/frame/reading.h"
#include "puzzles/jigsaw/puzzle.h"
#include "puzzles/jigsaw/sample.h"
#include "puzzles/jigsaw/shuffling.h"
#include "puzzles/sliding/puzzle.h"
#include "puzzles/sliding/reading.h"
#include "puzzles/sliding/rules.h"
#include "puzzles/sudoku/drawing.h"
#include "puzzles/sudoku/exact.h"
#include "puzzles/sudoku/puzzle.h"
#include "puzzles/sudoku/reading.h"
#include "tests/support/scratch_folder.h"

namespace evo::test {
namespace {

// Every draw is an integer, which RapidCheck shrinks towards `least`. One generator also keeps this quick to
// build.
int from(int least, int most) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1)); }
bool coin() { return from(0, 1) == 1; }
int any_seed() { return *rc::gen::noShrink(rc::gen::inRange(0, 1 << 30)); }

template <class Items>
auto one_of(const Items& items) {
  return items[from(0, static_cast<int>(items.size()) - 1)];
}

class Property : public InScratchFolder {
 protected:
  static void check(const std::function<void()>& property) {
    setenv("RC_PARAMS", "seed=1 max_success=40", 0);
    EXPECT_TRUE(rc::check([&] { property(); }));
  }
};

// Of the characters below U+10000.
std::string as_utf16(std::string_view text, bool big_endian) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size();) {
    const int length = std::max(std::countl_one(static_cast<unsigned char>(text[at])), 1);
    unsigned code = text[at++] & (0xFFU >> length);
    for (int more = 1; more < length; ++more) code = code << 6 | (text[at++] & 0x3FU);
    for (const bool high : {big_endian, !big_endian}) bytes += static_cast<char>(high ? code >> 8 : code);
  }
  return bytes;
}

// Saves a table, whose first row is its header, as some spreadsheet might: with its columns in any order.
std::string exported(std::vector<Fields> rows) {
  for (Fields& row : rows) {
    row.emplace_back(&row == &rows.front() ? "Remarks"
                                           : one_of(std::array{"", "ok", "née 5\"", "1, 2; 3 #4", "a\nb"}));
  }
  std::vector<int> order(rows.front().size());
  std::iota(order.begin(), order.end(), 0);
  Random random({.seed = static_cast<std::uint64_t>(any_seed())});
  shuffle(order.data(), order.size(), random);

  const std::string separator = one_of(std::array{",", ";", "\t", ", "}),
                    end = one_of(std::array{"\n", "\r\n", "\r"});
  const bool quote_all = coin();
  std::string text = coin() ? "Exported on 3 May" + end + end : "";
  for (const Fields& row : rows) {
    Fields cells;
    for (const int column : order) {
      std::string cell;
      for (const char letter : row[column]) cell.append(letter == '"' ? 2 : 1, letter);
      const bool quoted = quote_all || cell.find_first_of(",;\"#\n") != std::string::npos;
      cells.push_back(quoted ? '"' + cell + '"' : cell);
    }
    text += fmt::format("{}{}", fmt::join(cells, separator), end);
  }
  return one_of(std::array{text, "\uFEFF" + text, as_utf16("\uFEFF" + text, coin())});
}

Fields numbered(const std::string& stem, std::size_t count) {
  Fields names;
  while (names.size() < count) names.push_back(stem + std::to_string(names.size() + 1));
  return names;
}

Fields as_fields(std::span<const std::uint8_t> numbers) {
  Fields fields;
  for (const int number : numbers) fields.push_back(std::to_string(number));
  return fields;
}

eternity::Generated any_set(int largest) {
  const int width = from(3, largest), height = from(3, largest);
  return eternity::generate(width, height, any_seed(), {9, 16});
}

// A pattern with its digits renamed, and about a third of them taken out.
sudoku::Clues any_sudoku(int size) {
  sudoku::Clues clues{*sudoku::shape_of_size(size), {}};
  const int key = any_seed();
  for (int cell = 0; cell < size * size; ++cell) {
    const int row = cell / size, shift = row * clues.shape.box_width + row / clues.shape.box_height;
    clues.givens.push_back(hash(key, cell) % 3 == 0 ? 0 : (cell + shift + key % size) % size + 1);
  }
  return clues;
}

sliding::Board any_goal() {
  const int width = from(2, 6), height = from(2, 6);
  return sliding::random_board(sliding::blank_last(width, height), any_seed(), 0);
}

jigsaw::Shuffled any_jigsaw(bool rotate, bool mirror = false) {
  const int columns = from(2, 5), rows = from(1, 4);
  const Size piece{4, from(3, 4)};
  const Picture picture =
      jigsaw::clouds({columns * piece.width + from(0, 2), rows * piece.height}, any_seed(), 60);
  return jigsaw::shuffle(jigsaw::cut(picture, piece, ""), any_seed(), {.rotate = rotate, .mirror = mirror});
}

TEST_F(Property, EternityPiecesAndBoardsReadBack) {
  check([] {
    const eternity::Generated made = any_set(9);
    std::vector<Fields> rows{{"North", "East", "South", "West", "Piece"}};
    for (const eternity::Edges& piece : made.instance.pieces) {
      rows.push_back(as_fields(piece));
      rows.back().push_back(std::to_string(rows.size() - 1));
    }
    write_file("pieces", coin() ? exported(rows) : piece_list_of(made.instance));
    eternity::Board board = made.solution;
    for (int holes = from(0, 4); holes > 0; --holes) board[from(0, made.instance.cells() - 1)] = eternity::empty;
    const std::string form = one_of(std::array{".url", ".et2", ".txt"});
    const std::string written = board_file(eternity::plain_set(made.instance), board, form);
    write_file("board", written);
    const eternity::SetAndBoard found =
        eternity::read_boards("board", "pieces", {.overrides = {.rim_label = 0}}).front();
    RC_ASSERT(board_file(found.set, found.board, form) == written);
  });
}

TEST_F(Property, SudokuReadsBack) {
  check([] {
    const int size = one_of(std::array{4, 6, 8, 9, 12, 16, 25});
    const sudoku::Clues clues = any_sudoku(size);
    std::vector<Fields> rows{numbered("c", size)};
    for (int row = 0; row < size; ++row)
      rows.push_back(as_fields(std::span(clues.givens).subspan(row * size, size)));
    const std::string text = one_of(std::array{file_text(clues), grid_text(clues, clues.givens), exported(rows)});
    const std::vector<sudoku::Entry> found = sudoku::read_puzzles(Text("in", text));
    RC_LOG(text);
    RC_ASSERT(found.size() == 1U && found[0].fault.empty() && found[0].clues.givens == clues.givens);
  });
}

TEST_F(Property, FrameSudokuReadsBack) {
  check([] {
    sudoku::Clues clues = any_sudoku(9);
    clues.frame = sudoku::frame_of(sudoku::settle(clues, 1000).solution);
    for (int gaps = from(0, 9); gaps > 0; --gaps) clues.frame->sums[from(0, 35)] = 0;
    std::vector<Fields> rows{{"top", "right", "bottom", "left", "givens"}, {}};
    for (int side = 0; side < 4; ++side)
      rows[1].push_back(joined(as_fields(std::span(clues.frame->sums).subspan(9 * side, 9))));
    rows[1].push_back(line_of(clues, clues.givens));
    const auto found = frame::read_puzzles(Text("in", coin() ? exported(rows) : file_text(clues)));
    RC_ASSERT(found.size() == 1U && found[0].fault.empty() && found[0].clues == clues);
  });
}

TEST_F(Property, SlidingBoardsReadBack) {
  check([] {
    const sliding::Board board = any_goal();
    std::vector<Fields> rows{numbered("tile_", board.tiles.size()), as_fields(board.tiles)};
    rows[0].insert(rows[0].end(), {"id", "length"});
    rows[1].insert(rows[1].end(), {std::to_string(from(0, 9)), std::to_string(from(0, 9))});
    const auto found = coin() ? read_boards(Text("in", exported(rows)), sliding::Size{board.width, board.height})
                              : sliding::read_boards(Text("in", coin() ? one_line(board) : picture(board)), {});
    RC_ASSERT(found.size() == 1U && found[0].board == board);
  });
}

TEST_F(Property, JigsawsAndKeysReadBack) {
  check([] {
    const bool rotate = coin(), mirror = coin();
    const jigsaw::Shuffled made = any_jigsaw(rotate, mirror);
    write_file("key", as_utf16(key_to_json(made.key).dump(from(-1, 2)), coin()));
    RC_ASSERT(jigsaw::read_key("key") == made.key);
    const jigsaw::Instance loaded =
        jigsaw::load_instance(jigsaw::save_instance({made.tiles, rotate, {}, made.key, mirror}));
    RC_ASSERT(loaded.tiles == made.tiles && loaded.key == made.key && loaded.mirror == mirror);
  });
}

// After some generations under any options, the plain rules accept every individual, and give it the kernel's
// cost.
void check_operators(
    const Puzzle& puzzle, const std::string& method,
    const std::function<void(Elite&)>& unpad = [](Elite& /*elite*/) {}) {
  static const std::unique_ptr<Device> cpu = open_cpu(1);
  Settings settings{.method = method, .seed = static_cast<std::uint64_t>(any_seed()), .parameters = {}};
  settings.islands = from(1, 3);
  settings.population = settings.islands * from(2, 9);
  settings.parameters = {{"selection", one_of(std::array{"uniform", "tournament", "roulette", "ranked-roulette"})},
                         {"elites", static_cast<double>(from(0, 2))},
                         {"migrate-every", static_cast<double>(from(1, 3))}};
  puzzle.resolve(settings, {});
  const std::unique_ptr<Search> search = puzzle.make_search(*cpu, settings);
  search->allocate();
  search->run_until({.generations = static_cast<std::uint64_t>(from(1, 8))});
  const std::vector<Elite> parents = dynamic_cast<GaSearch&>(*search).parents(0);
  RC_ASSERT(parents.size() == settings.population);
  for (Elite parent : parents) {
    unpad(parent);
    parent.evidence = search->best(0).evidence;
    RC_ASSERT(puzzle.rescore(parent, settings) == parent.cost);
  }
}

TEST_F(Property, EternityChildrenAreLegalAndKeepTheirClues) {
  check([] {
    eternity::Generated made = any_set(9);
    for (int clues = from(0, 4); clues > 0; --clues) {
      const int cell = from(0, made.instance.cells() - 1);
      made.instance.clues[cell] = made.solution[cell];
    }
    check_operators(*make_puzzle(eternity::plain_set(made.instance)), "munoz");
  });
}

TEST_F(Property, SudokuChildrenKeepTheirGivens) {
  check([] {
    const auto puzzle = make_puzzle(any_sudoku(one_of(std::array{4, 6, 9, 12})));
    check_operators(*puzzle, one_of(std::array{"propagation", "mantere", "kazemi", "afriyudi"}));
  });
}

TEST_F(Property, JigsawChildrenUseEachPieceOnce) {
  check([] {
    const bool rotate = coin();
    const jigsaw::Instance instance{any_jigsaw(rotate).tiles, rotate};
    const auto unpad = [&](Elite& elite) {
      std::vector<jigsaw::Pose> poses = elite.genes<jigsaw::Pose>();
      std::erase_if(poses,
                    [&](jigsaw::Pose pose) { return pose >= instance.turning().pose(instance.tiles.count()); });
      elite.genome = Elite::pack(poses);
    };
    check_operators(jigsaw::Jigsaw(instance), one_of(std::array{"growth", "lists"}), unpad);
  });
}

TEST_F(Property, SlidingWalksStayOnTheBoard) {
  check([] {
    const sliding::Board goal = any_goal();
    check_operators(*make_puzzle(random_board(goal, any_seed(), 0), goal), one_of(std::array{"suh", "shaban"}));
  });
}

}  // namespace
}  // namespace evo::test
