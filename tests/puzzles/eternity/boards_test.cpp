// Edge matching's rules, generator, pictures and saved form.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "puzzles/common/errors.h"
#include "puzzles/common/files.h"
#include "puzzles/eternity/drawing.h"
#include "puzzles/eternity/families.h"
#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/output.h"
#include "puzzles/eternity/patterns.h"
#include "puzzles/eternity/puzzle.h"
#include "puzzles/eternity/rules.h"
#include "puzzles/pictures/picture_files.h"
#include "tests/support/failures.h"

namespace evo::eternity {
namespace {

using test::message_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// Solved by each piece in its own cell, unturned.
const Instance small{3,
                     3,
                     {{0, 1, 2, 0},
                      {0, 2, 3, 1},
                      {0, 0, 1, 2},
                      {2, 4, 1, 0},
                      {3, 3, 4, 4},
                      {1, 0, 2, 3},
                      {1, 1, 0, 0},
                      {4, 2, 0, 1},
                      {2, 0, 0, 2}},
                     Board(9, empty)};

Board solved_but(int cell, Placement placed) {
  Board board{0, 4, 8, 12, 16, 20, 24, 28, 32};
  board[cell] = placed;
  return board;
}

TEST(EdgeRules, CountMatchesAndNameMismatches) {
  EXPECT_EQ(judge(small, solved_but(0, 0)).score, 12);
  const Verdict turned_centre = judge(small, solved_but(4, placement(4, 1)));
  EXPECT_EQ(turned_centre.score, 10);
  EXPECT_THAT(turned_centre.mismatches, ElementsAre(Seam{1, south}, Seam{4, south}));

  const Verdict partial = judge(small, solved_but(4, empty));
  EXPECT_EQ(std::tuple(partial.placed, partial.score, partial.mismatches.size()), std::tuple(8, 8, 0));
}

TEST(EdgeRules, TwoRimSidesDoNotMatch) {
  Board board(9, empty);
  board[0] = placement(2, 0);
  board[1] = placement(0, 0);
  EXPECT_THAT(judge(small, board).mismatches, ElementsAre(Seam{0, east}));
}

TEST(EdgeRules, RefuseEveryIllegalAnswer) {
  Instance clued = small;
  clued.clues[4] = placement(4, 0);
  const auto refusal = [&](const Board& board) { return message_of<BrokenRule>([&] { cost_of(clued, board); }); };
  EXPECT_EQ(cost_of(clued, solved_but(0, 0)), 0);
  EXPECT_THAT(refusal({0, 4}), HasSubstr("number of cells"));
  EXPECT_THAT(refusal(solved_but(1, empty)), HasSubstr("empty cell"));
  EXPECT_THAT(refusal(solved_but(1, placement(9, 0))), HasSubstr("does not exist"));
  EXPECT_EQ(refusal(solved_but(2, placement(0, 1))), "row 1, column 3 repeats the piece at row 1, column 1");
  EXPECT_THAT(refusal(solved_but(1, placement(1, 2))), HasSubstr("row 1, column 2 has the rim facing in"));
  EXPECT_THAT(refusal(solved_but(4, placement(4, 1))), HasSubstr("clue at row 2, column 2"));
}

TEST(EdgeGenerator, MakesSolvableSetsOfDistinctPieces) {
  for (const auto [width, height] : {Size{3, 3}, {4, 3}, {3, 32}, {7, 7}, {12, 6}, {32, 32}}) {
    const Generated made = generate(width, height, 5);
    EXPECT_EQ(cost_of(made.instance, made.solution), 0);
    std::set<Edges> faces;
    for (int placed = 0; placed < width * height * sides; ++placed) faces.insert(shown(made.instance, placed));
    EXPECT_EQ(faces.size(), width * height * sides) << width << "x" << height;
  }
  EXPECT_NE(generate(5, 5, 1).instance.pieces, generate(5, 5, 2).instance.pieces);
}

TEST(EdgeGenerator, HasTheRealSetsStatistics) {
  EXPECT_EQ(hardest_palette(16, 16), (Palette{5, 17}));
  std::map<int, int> sides_of_colour;
  for (const Edges& piece : generate(16, 16, 1).instance.pieces) {
    for (const Colour colour : piece) ++sides_of_colour[colour];
  }
  std::map<int, int> colours_with;
  for (const auto& [colour, count] : sides_of_colour) ++colours_with[count];
  EXPECT_EQ(colours_with, (std::map<int, int>{{24, 5}, {48, 5}, {50, 12}, {64, 1}}));
}

TEST(EdgePictures, MarkMismatchesAndShowTheUsersNumbers) {
  PieceSet set = plain_set(small);
  set.numbers[4] = 907;
  const Board flawed = solved_but(4, placement(4, 1));
  EXPECT_THAT(svg_of(set, flawed), testing::AllOf(HasSubstr(">907/1</text>"), HasSubstr("#F00000")));
  EXPECT_THAT(svg_of(set, solved_but(0, 0)), Not(HasSubstr("#F00000")));
  EXPECT_THAT(board_text(set, flawed), HasSubstr("      =====\n  4/0 907/1   6/0\n      =====\n"));

  if (!pictures_available()) GTEST_SKIP() << "skipped: this build has no OpenCV";
  const Picture picture = picture_of(set, flawed);
  const auto is_red = [&](int halves_across, int halves_down) {  // of a piece, past the margin's one
    const auto colour = picture.colour(
        {picture.size.width * (halves_across + 1) / 8, picture.size.height * (halves_down + 1) / 8});
    return colour[0] > 60000 && colour[1] == 0;
  };
  EXPECT_TRUE(is_red(3, 2) && is_red(3, 4));
  EXPECT_FALSE(is_red(2, 3) || is_red(4, 3));
  EXPECT_NE(picture, picture_of(plain_set(small), flawed));
}

TEST(EdgePictures, APageHasEveryNumberTwiceAndTheScore) {
  const std::string page = page_of(plain_set(small), solved_but(4, placement(4, 1)));
  EXPECT_THAT(page,
              testing::AllOf(HasSubstr("<h1>10 of 12 edges match, and 2 do not</h1>"), HasSubstr(">5/1</text>"),
                             HasSubstr(R"(<tr><th>2<td class="">4/0<td class="south">5/1)"),
                             HasSubstr("<a href=\"https:")));
}

// In black and white a pattern is its shapes, and whether each is light or dark.
TEST(EdgePictures, EveryColourHasItsOwnPatternAndTheFirst22EvenInBlackAndWhite) {
  std::set<std::vector<int>> in_colour, in_grey;
  for (Colour colour = 1; colour < most_colours; ++colour) {
    std::vector<int> coloured, grey;
    for (const Scene::Shape& shape : pattern_of(colour)) {
      for (const Point corner : shape.corners) grey.insert(grey.end(), {corner.x, corner.y});
      const int lightness = (3 * (shape.fill >> 16) + 6 * (shape.fill >> 8 & 0xFF) + (shape.fill & 0xFF)) / 10;
      EXPECT_TRUE(lightness < 100 || lightness > 170) << "colour " << int{colour};
      grey.push_back(lightness > 128);
      coloured.push_back(static_cast<int>(shape.fill));
    }
    coloured.insert(coloured.end(), grey.begin(), grey.end());
    in_colour.insert(coloured);
    if (colour <= 22) in_grey.insert(grey);
  }
  EXPECT_EQ(in_colour.size(), most_colours - 1);
  EXPECT_EQ(in_grey.size(), 22);
}

TEST(EdgeFamilies, CopiesGoAndNearCopiesJoinTheirBestInAnyTurn) {
  const Generated made = generate(6, 6, 1);
  const auto set = std::make_shared<const PieceSet>(plain_set(made.instance));
  Board flawed = made.solution, stranger = made.solution;
  std::swap(flawed[7], flawed[21]);
  std::rotate(stranger.begin() + 1, stranger.begin() + 2, stranger.begin() + 5);
  for (int cell = 7; cell < 29; ++cell) stranger[cell] ^= cell % 6 % 5 != 0 ? 1 : 0;
  const std::vector<PooledBoard> pool =
      pool_boards({{set, stranger, "stranger"},
                   {set, turned_copies(made.instance, flawed)[1], "flawed"},
                   {set, made.solution, "best"},
                   {set, turned_copies(made.instance, made.solution)[3], "copy"}});
  ASSERT_EQ(pool.size(), 3);
  const auto essence = [&](int i) { return std::tuple(pool[i].name, pool[i].family, pool[i].is_best_of_family); };
  EXPECT_EQ(essence(0), std::tuple("best", 1, true));
  EXPECT_EQ(essence(1), std::tuple("flawed", 1, false));
  EXPECT_EQ(essence(2), std::tuple("stranger", 2, true));
}

TEST(SavedEdgePuzzle, FormatOneStillLoads) {
  const std::string saved = read_file(EVO_FIXTURES "/eternity-format-1.evo");
  const std::unique_ptr<Puzzle> puzzle = kind().load(saved);
  EXPECT_EQ(puzzle->save(), saved);
  const Elite solved{0, Elite::pack(solved_but(0, 0)), {}};
  EXPECT_THAT(puzzle->file(solved, ".et2"), testing::StartsWith(" 11/0  12/0  13/0\n"));
  EXPECT_THAT(puzzle->file(solved, ".txt"), testing::StartsWith(" 9  1  2  9 "));

  const auto refusal = [&](const std::string& old, const std::string& with) {
    return message_of<InputError>(
        [&] { kind().load(std::string(saved).replace(saved.find(old), old.size(), with)); });
  };
  EXPECT_THAT(refusal("\"version\":1", "\"version\":2"), HasSubstr("newer"));
  EXPECT_THAT(refusal("}", ""), HasSubstr("cut short"));
  EXPECT_THAT(refusal("[3,3,4,4]", "[3,3,4,99]"), HasSubstr("damaged"));
  EXPECT_THAT(refusal("\"from\":[0", "\"from\":[16"), HasSubstr("damaged"));
  EXPECT_THAT(refusal("[0,1,2,0],", ""), HasSubstr("corner"));
}

}  // namespace
}  // namespace evo::eternity
