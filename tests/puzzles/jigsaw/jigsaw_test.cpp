// The jigsaw on the host: its stored forms, its measures of accuracy, its hints, and what it finds by itself.
#include <gmock/gmock.h>

#include "puzzles/common/files.h"
#include "puzzles/jigsaw/folder.h"
#include "puzzles/jigsaw/given_costs.h"
#include "puzzles/jigsaw/grid_size.h"
#include "puzzles/jigsaw/patches.h"
#include "puzzles/jigsaw/piece_size.h"
#include "puzzles/jigsaw/puzzle.h"
#include "puzzles/jigsaw/sample.h"
#include "puzzles/jigsaw/shuffling.h"
#include "puzzles/pictures/picture_files.h"
#include "tests/support/failures.h"
#include "tests/support/scratch_folder.h"

namespace evo::jigsaw {
namespace {

using testing::HasSubstr;

Shuffled puzzle(Grid grid, Size piece, bool rotate = false) {
  return shuffle(cut(clouds({grid.columns * piece.width, grid.rows * piece.height}, 1), piece, ""), 2,
                 {.rotate = rotate});
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

using KeyFile = test::InScratchFolder;

TEST_F(KeyFile, Version1IsRead) {
  EXPECT_EQ(read_key(EVO_FIXTURES "/jigsaw-key-format-1.json"),
            (Key{{{3, 2}, {{4, 0}, {0, 3}, {}, {2, 1}, {1, 0}, {3, 2}}}, {28, 28}}));
}

TEST_F(KeyFile, Version2IsRead) {
  EXPECT_EQ(read_key(EVO_FIXTURES "/jigsaw-key-format-2.json"),
            (Key{{{2, 1}, {{1, 2, true}, {0, 0, false}}}, {28, 14}}));
}

TEST_F(KeyFile, EachFaultIsNamed) {
  const std::string good = read_file(EVO_FIXTURES "/jigsaw-key-format-1.json");
  for (const auto& [from, to, cause] : std::vector<std::array<std::string, 3>>{
           {"jigsaw-key", "other", "not a jigsaw key"},
           {"\"version\":1", "\"version\":3", "format version 3"},
           {"\"rows\"", "\"mirrored\":[true],\"rows\"", "true or false for each"},
           {"\"rows\":2", "\"rows\":3", "an entry for each of 3x3 cells"},
           {"\"rows\":2", "\"rows\":1e999", "too large"},
           {"[4,0", "[0,0", "each of the pieces 0 to 4 once"},
           {"[0,3", "[0,4", "'turns' needs a whole number from 0 to 3"},
           {"[28,28]", "[28,14]", "only squares"},
           {"}", "", "cut short"}}) {
    write_file("key.json", replaced(good, from, to));
    EXPECT_THAT(test::message_of<InputError>([] { read_key("key.json"); }),
                testing::AllOf(testing::StartsWith("key.json: "), HasSubstr(cause)));
  }
}

TEST(SavedJigsaw, Version1IsReadAndWrittenAgain) {
  const std::string saved = read_file(EVO_FIXTURES "/jigsaw-format-1.evo");
  const Instance instance = load_instance(saved);
  EXPECT_EQ(assemble(instance.tiles, {{3, 1}, {{1, 1}, {0, 0}, {0, 2}}}).pixels, "geabdcXhfcdbaY");
  EXPECT_EQ(instance.hints.pins.at(0).pose, instance.turning().pose(1, 1));
  EXPECT_EQ(save_instance(instance), saved);
}

TEST(SavedJigsaw, Version2IsReadAndWrittenAgain) {
  const std::string saved = read_file(EVO_FIXTURES "/jigsaw-format-2.evo");
  const Instance instance = load_instance(saved);
  EXPECT_EQ(std::tuple(instance.mirror, instance.margins_outside, instance.trim, instance.gap),
            std::tuple(true, true, 1, 3));
  EXPECT_EQ(assemble(instance.tiles, {{2, 1}, {{1, 0, true}, {0, 0}}}).pixels, "lkjiabcponmefg");
  EXPECT_EQ(save_instance(instance), saved);
  EXPECT_THROW(load_instance(replaced(saved, "\"trim\":1", "\"trim\":2")), InputError);
}

TEST(SavedJigsaw, DamageIsRefused) {
  const std::string saved = read_file(EVO_FIXTURES "/jigsaw-format-1.evo");
  for (const std::string& damaged :
       {saved + "Z", saved.substr(0, saved.size() - 1), saved.substr(9), replaced(saved, "[2,0,5]", "[3,0,5]"),
        replaced(saved, "[2,0,5]", "[2,0,8]"), replaced(saved, "\"version\":1", "\"version\":3")}) {
    EXPECT_THROW(load_instance(damaged), InputError) << damaged;
  }
}

TEST(Accuracy, CountsSeamsAndCells) {
  const Key key{{{3, 2}, {{0}, {1}, {2}, {3}, {4}, {5}}}, {2, 2}};
  const Accuracy rolled = accuracy_by_index(key, {{3, 2}, {{1}, {2}, {0}, {4}, {5}, {3}}}, {});
  EXPECT_DOUBLE_EQ(rolled.neighbour, 5.0 / 7);
  EXPECT_DOUBLE_EQ(rolled.direct, 0);

  Tiles tiles = cut(clouds({6, 4}, 1, 200), {2, 2}, "");
  tiles.pieces[5] = tiles.pieces[0];
  const Arrangement swapped{{3, 2}, {{5}, {1}, {2}, {3}, {4}, {0}}};
  EXPECT_DOUBLE_EQ(accuracy_by_index(key, swapped, {}).neighbour, 3.0 / 7);
  EXPECT_DOUBLE_EQ(accuracy_by_index(key, swapped, {}).direct, 4.0 / 6);
  EXPECT_DOUBLE_EQ(accuracy(key, swapped, {}, tiles).neighbour, 1);
}

TEST(Accuracy, AllowsTheWholePictureToTurnButNotOnePiece) {
  const auto [tiles, key] = puzzle({3, 3}, {4, 4}, true);
  for (int quarters = 0; quarters < 4; ++quarters) {
    Arrangement found = key.truth.turned(quarters);
    EXPECT_EQ(assemble(tiles, found), clouds({12, 12}, 1).turned(quarters));
    EXPECT_DOUBLE_EQ(accuracy(key, found, {2}, tiles).direct, 1);
    found.cells[4].turns ^= 1;
    EXPECT_DOUBLE_EQ(accuracy(key, found, {2}, tiles).neighbour, 8.0 / 12);
  }
}

TEST(Borders, OfAPoseAreThoseOfTheTurnedAndMirroredPiece) {
  const Tiles tiles = cut(clouds({10, 5}, 1, 99), {5, 5}, "");
  for (const bool mirror : {false, true}) {
    const Turning turning = tiles.turning(true, mirror);
    Tiles turned{{static_cast<int>(turning.pose(2)), 1}, {}};
    for (std::uint32_t pose = 0; pose < turning.pose(2); ++pose)
      turned.pieces.push_back(posed(tiles, placed_as(turning, pose)));
    EXPECT_EQ(Elite::pack(borders_of(tiles, turning, Measure::heavy).places),
              Elite::pack(borders_of(turned, {}, Measure::heavy).places));
  }
}

TEST(PieceSize, IsFoundForSquaresOblongsAndStrips) {
  for (const auto& [grid, piece] : std::vector<std::pair<Grid, Size>>{{{30, 20}, {8, 8}},
                                                                      {{9, 7}, {28, 28}},
                                                                      {{8, 20}, {35, 11}},
                                                                      {{3, 4}, {200, 100}},
                                                                      {{30, 1}, {9, 200}},
                                                                      {{1, 20}, {300, 12}},
                                                                      {{1, 90}, {120, 1}},
                                                                      {{90, 1}, {1, 120}}}) {
    const Tiles tiles = puzzle(grid, piece).tiles;
    const FoundSize found = find_piece_size(assemble(tiles, as_given(tiles))).value_or(FoundSize{});
    EXPECT_EQ(found.piece, piece) << piece.width << "x" << piece.height;
    EXPECT_TRUE(found.sure);
  }
}

TEST(PieceSize, IsFoundDespiteAMarginAndNotInvented) {
  const Tiles tiles = puzzle({9, 7}, {20, 20}).tiles;
  Picture picture = clouds({191, 147}, 1);
  EXPECT_FALSE(find_piece_size(picture).value_or(FoundSize{}).sure);
  EXPECT_FALSE(find_piece_size(Picture::blank({64, 64})));
  EXPECT_FALSE(find_piece_size(Picture::blank({1, 1})));
  picture.paste(assemble(tiles, as_given(tiles)), {});
  EXPECT_EQ(find_piece_size(picture).value_or(FoundSize{}).piece, (Size{20, 20}));
}

// Like a QR code in strips: the picture's own lines are as strong as the seams.
TEST(PieceSize, IsUnsureOfAPictureWithALatticeOfItsOwn) {
  Picture code = Picture::blank({297, 297}, {1, 8});
  for (int i = 0; i < std::ssize(code.pixels); ++i)
    code.pixels[i] = static_cast<char>(hash(i % 297 / 9, i / 297 / 9) % 2 * 255);
  const Tiles strips = shuffle(cut(code, {11, 297}, ""), 1).tiles;
  EXPECT_FALSE(find_piece_size(assemble(strips, as_given(strips))).value_or(FoundSize{}).sure);
}

TEST(GridSize, IsFoundWithTilesMissingOrTurned) {
  const auto found = [](Tiles tiles, Turning turning = {}) {
    tiles.grid = provisional_grid(tiles);
    return find_grid(tiles, turning, find_patches({tiles, turning, {}, 1}).front().spots);
  };
  for (const Grid grid : {Grid{12, 10}, {8, 15}, {20, 6}}) {
    Tiles tiles = puzzle(grid, {16, 16}).tiles;
    EXPECT_EQ(found(tiles).grid, grid);
    tiles.pieces.resize(117);  // which is 13x9
    EXPECT_EQ(found(tiles).grid, grid);
  }
  EXPECT_EQ(found(puzzle({15, 8}, {16, 16}, true).tiles, {2}).grid, (Grid{15, 8}));
  EXPECT_EQ(found(puzzle({24, 1}, {8, 100}).tiles).grid, (Grid{24, 1}));
  EXPECT_TRUE(found(cut(Picture::blank({32, 24}), {8, 8}, "")).rival);
}

TEST(GivenCosts, Format1IsReadAndSolved) {
  const std::string saved = read_file(EVO_FIXTURES "/jigsaw-costs-format-1.evo");
  const std::unique_ptr<Puzzle> puzzle = given_costs_kind().load(saved);
  EXPECT_EQ(puzzle->save(), saved);
  EXPECT_THROW(given_costs_kind().load(saved.substr(0, saved.size() - 4)), InputError);

  Settings settings{.method = "growth", .parameters = {}};
  puzzle->resolve(settings, {});
  const auto cpu = open_cpu(1);
  const std::unique_ptr<Search> search = puzzle->make_search(*cpu, settings);
  search->allocate();
  search->run_until({.generations = 2});
  EXPECT_THAT(search->best(0).genes<Pose>(), testing::ElementsAre(1, 0));
}

TEST(Names, SortAsInAFileManager) {
  std::vector<std::string> names{"t10_2.png", "T9.png", "t10_10.png", "a.png", "t009.png"};
  std::ranges::sort(names, naturally_before);
  EXPECT_THAT(names, testing::ElementsAre("a.png", "T9.png", "t009.png", "t10_2.png", "t10_10.png"));
}

TEST(Hints, NameTilesByFileOrNumberAfterAnyTitle) {
  Tiles tiles = puzzle({2, 2}, {4, 4}).tiles;
  tiles.names = {"a.png", "b c.png", "d.png", "e.png"};
  const Hints hints = read_hints(Text("", "My hints\nPIN;\"b c.png\";2.0;1;\nforbid 0 D.png above\n"), tiles, {});
  ASSERT_EQ(hints.pins.size(), 1);
  EXPECT_EQ(std::tuple(hints.pins[0].pose, hints.pins[0].row, hints.pins[0].column), std::tuple(1, 1, 0));
  EXPECT_THAT(hints.forbidden, testing::ElementsAre(seam_key(south, 2, 0)));
}

TEST(Hints, EachFaultIsNamed) {
  const Tiles tiles = puzzle({3, 2}, {4, 4}).tiles;
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"pin 6 1 1", "h, line 1: '6' is no tile"},
           {"pin 1 3 1", "'3' is not a row from 1 to 2"},
           {"pin 1 1.5 1", "'1.5' is not a row"},
           {"pin 1 1", "expected 'pin TILE ROW COLUMN"},
           {"pin 1 1 1 2", "needs --rotate"},
           {"pin 1 1 1\npin 2 1 1", "line 2: line 1 has filled that cell"},
           {"pin 1 1 1\npin 1 1 2", "line 2: line 1 has pinned that tile"},
           {"pinn 1 1 1\npin 2 1 2", "line 1: expected 'pin' or 'forbid'"},
           {"nothing here", "line 1: expected 'pin' or 'forbid'"},
           {"forbid 1 1", "two different tiles"},
           {"forbid 1 2 near", "'near' is not right, below"},
           {"pin 1 1 1\npin 2 2 1\nforbid 2 1", "h: the pins of lines 1 and 2 make a forbidden seam"}}) {
    const Text file("h", text);
    EXPECT_THAT(test::message_of<InputError>([&] { read_hints(file, tiles, {}); }), HasSubstr(message));
  }
}

TEST(Views, TheTableKeepsNamesAsText) {
  Tiles tiles = puzzle({3, 1}, {4, 4}).tiles;
  tiles.pieces.pop_back();
  tiles.names = {"=1+1.png", "a \"b\",c.png"};
  EXPECT_EQ(order_csv(tiles, {{{3, 1}, {{1, 2}, {0, 0}, {}}}, {{0.5, 0}, {}, {}}}),
            "row,column,tile,turns,doubt_right,doubt_below,file\n"
            "1,1,1,2,0.500,,\"a \"\"b\"\",c.png\"\n1,2,0,0,,,\"'=1+1.png\"\n1,3,,,,,\n");
}

TEST(Views, OnlyDoubtfulSeamsAreColoured) {
  if (!pictures_available()) GTEST_SKIP() << "skipped: this build has no OpenCV";
  const Tiles tiles = puzzle({3, 1}, {8, 8}).tiles;
  const Picture picture = draw_seams(tiles, {as_given(tiles), {{0.5, 0}, {3, 0}, {}}});
  EXPECT_EQ(picture.colour({16, 4}), (std::array<std::uint16_t, 3>{0xFFFF, 0, 0}));
  EXPECT_EQ(picture.colour({8, 4})[0], picture.colour({8, 4})[2]);
}

TEST(Views, PiecesThatWereNeverTurnedSayWhichWayIsUp) {
  const auto [tiles, key] = puzzle({4, 4}, {8, 8});
  for (int quarters = 0; quarters < 4; ++quarters) {
    EXPECT_EQ(turns_to_upright(tiles, key.truth.turned(quarters)), (4 - quarters) % 4);
  }
}

}  // namespace
}  // namespace evo::jigsaw
