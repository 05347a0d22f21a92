// Pieces, clues and boards in the forms that people have, and what is said of the faulty ones.
#include "puzzles/eternity/reading.h"

#include <gmock/gmock.h>

#include "kernels/device/random.h"
#include "puzzles/common/files.h"
#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/output.h"
#include "puzzles/eternity/rules.h"
#include "tests/support/datasets.h"
#include "tests/support/failures.h"
#include "tests/support/scratch_folder.h"

namespace evo::eternity {
namespace {

using test::dataset;
using test::message_of;
using testing::Contains;
using testing::HasSubstr;

struct Style {
  std::string order = "NESW";
  std::string separator = " ";
  std::string rim_as = "0";
  bool ids = false;
};

std::string listed(const std::vector<Edges>& pieces, const Style& style = {}) {
  std::string text;
  for (int id = 0; const Edges& piece : pieces) {
    if (style.ids) text += std::to_string(++id) + style.separator;
    for (const char side : style.order) {
      const Colour colour = piece[std::string_view("NESW").find(side)];
      text += (colour == rim ? style.rim_as : std::to_string(colour)) +
              (side == style.order.back() ? "\n" : style.separator);
    }
  }
  return text;
}

std::string saved(const std::string& name, const std::string& text) {
  write_file(name, text);
  return name;
}

SetAndBoard read_board(const std::string& source, const std::string& pieces, const ReadOptions& options = {}) {
  const std::vector<SetAndBoard> boards = read_boards(source, pieces, options);
  EXPECT_EQ(boards.size(), 1);
  return boards.front();
}

std::vector<BoardReader::Read> read_shared(const std::string& source, const std::string& pieces,
                                           const ReadOptions& options = {}) {
  return BoardReader(pieces, options).read(source);
}

class EdgeFiles : public test::InScratchFolder {
 protected:
  static PieceSet read(const std::string& text, const ReadOptions& options = {}) {
    return read_pieces(saved("pieces.txt", text), options);
  }

  static std::string refusal(const std::string& text, const ReadOptions& options = {}) {
    return message_of<InputError>([&] { read(text, options); });
  }

  // The line of a clue file that puts the solution's piece of one cell in another.
  [[nodiscard]] std::string clue(int from, int to, int more_turns = 0) const {
    return std::to_string(piece_of(solution[from]) + 1) + " " + std::to_string(to / 6 + 1) + " " +
           std::to_string(to % 6 + 1) + " " + std::to_string((turns_of(solution[from]) + more_turns) % sides) +
           "\n";
  }

  const Generated made = generate(6, 5, 1);
  const std::vector<Edges>& pieces = made.instance.pieces;
  const Board& solution = made.solution;
  const PieceSet set = plain_set(made.instance);
};

TEST_F(EdgeFiles, EveryLayoutGivesTheSamePieces) {
  for (const std::string& text :
       {listed(pieces), listed(pieces, {"NSWE"}), listed(pieces, {"NEWS", "\t"}),
        "c a comment\n\n5 6\n" + listed(pieces), "5 6 3 4\n" + listed(pieces), "30\n" + listed(pieces),
        "ntiles: 30\n" + listed(pieces, {.ids = true}), listed(pieces, {.rim_as = "-1"}),
        "5,6,3,4,\n" + listed(pieces, {"NESW", ",", "", true}),
        "id;left;top;right;bottom\n" + listed(pieces, {"WNES", ";", "0.0", true})}) {
    const Instance found = read(text).instance;
    EXPECT_EQ(std::tuple(found.width, found.height, found.pieces), std::tuple(6, 5, pieces)) << text;
  }
}

TEST_F(EdgeFiles, AHeaderPicksTheColumns) {
  std::string text = "note,top,right,bottom,left,piece\n";
  for (int id = 100; const Edges& piece : pieces) {
    std::string row = listed({piece}, {.separator = ","});
    row.back() = ',';
    text += "spare," + row + std::to_string(++id) + "\n";
  }
  const PieceSet found = read(text);
  EXPECT_EQ(found.instance.pieces, pieces);
  EXPECT_EQ(found.numbers.back(), 130);
}

TEST_F(EdgeFiles, InferenceIsToldAndCanBeOverruled) {
  EXPECT_EQ(read(listed(pieces, {"NSWE", " ", "22"})).notes.front(),
            "pieces.txt: 6x5, sides in the order NSWE, rim colour 22 (inferred: --size, --sides, --rim)");
  const Instance found = read(listed(pieces, {"SENW"}), {.overrides = {Size{5, 6}, "SENW"}}).instance;
  EXPECT_EQ(std::tuple(found.width, found.pieces), std::tuple(5, pieces));
  EXPECT_EQ(read("6 5\n" + listed(pieces)).instance.width, 5);
}

TEST_F(EdgeFiles, FaultyPiecesAreNamed) {
  const auto with = [&](int cell, Edges piece) {
    std::vector<Edges> changed = pieces;
    changed[piece_of(solution[cell])] = piece;
    return listed(changed);
  };
  std::vector<Edges> short_of_one = pieces;
  short_of_one.erase(short_of_one.begin() + piece_of(solution[7]));
  EXPECT_THAT(refusal(listed(short_of_one)),
              HasSubstr("6x5 (the nearest board) takes 30, with 12 inner pieces, not 11"));
  EXPECT_THAT(refusal("5 6\n" + with(0, {0, 1, 2, 3})),
              HasSubstr("4 corner pieces, not 3, and 14 edge pieces, not 15"));
  EXPECT_THAT(refusal(with(0, {0, 0, 0, 1})), HasSubstr("has 3 rim sides"));
  EXPECT_THAT(refusal(with(0, {0, 1, 0, 2}), {.overrides = {.side_order = "NESW"}}), HasSubstr("opposite sides"));
  EXPECT_THAT(refusal(listed(pieces), {.overrides = {Size{6, 6}}}), HasSubstr("6x6 (--size) takes 36"));
  EXPECT_THAT(refusal(listed(pieces) + "1 2 x 4\n"), HasSubstr("line 31: 'x' is not a colour's number"));
  EXPECT_THAT(refusal(listed(pieces) + "1 2 4\n"), HasSubstr("line 31: expected four colours"));
  EXPECT_THAT(refusal(listed(pieces, {.ids = true}).replace(0, 1, "2")),
              HasSubstr("line 2: there is already a piece 2"));
  EXPECT_THAT(refusal(listed(std::vector<Edges>(33 * 33, {1, 2, 3, 4}))), HasSubstr("largest board is 32x32"));
  EXPECT_THAT(refusal("nothing here\n"), HasSubstr("has no pieces"));
  EXPECT_THAT(read(with(7, {4, 4, 4, 20})).notes, Contains(HasSubstr("odd number of sides")));
}

TEST_F(EdgeFiles, ImpossibleCluesAreNamed) {
  Board two(30, empty);
  two[0] = solution[0];
  two[8] = solution[8];
  const auto clues = [](const std::string& text) { return ReadOptions{saved("clues.txt", text)}; };
  const std::string list = listed(pieces);
  EXPECT_EQ(read(list, clues("piece row column turns\n" + clue(0, 0) + clue(8, 8))).instance.clues, two);
  EXPECT_EQ(read(list, clues(board_file(set, two, ".url"))).instance.clues, two);

  EXPECT_THAT(refusal(list, clues("31 2 2 0")), HasSubstr("clues.txt, line 1: the set has no piece 31"));
  EXPECT_THAT(refusal(list, clues("1 6 2 0")), HasSubstr("off the board"));
  EXPECT_THAT(refusal(list, clues("1 2 2 4")), HasSubstr("turns go from 0 to 3"));
  EXPECT_THAT(refusal(list, clues("1 2 2")), HasSubstr("four numbers"));
  EXPECT_THAT(refusal(list, clues(clue(0, 8))), HasSubstr("the rim would face in"));
  EXPECT_THAT(refusal(list, clues(clue(8, 8) + clue(9, 8))), HasSubstr("another clue puts piece"));
  EXPECT_THAT(refusal(list, clues(clue(8, 8) + clue(8, 22))), HasSubstr("puts it at row 2, column 3"));
  EXPECT_THAT(refusal(list, {"starter"}), HasSubstr("not the whole Eternity II set"));
  int clashes = 0;
  for (int turns = 1; turns < sides; ++turns) {
    clashes += refusal(list, clues(clue(8, 8) + clue(9, 9, turns)))
                   .ends_with("does not match the clue at row 2, column 3");
  }
  EXPECT_GT(clashes, 0);
}

TEST_F(EdgeFiles, BoardsSurviveEveryFormat) {
  for (const auto [width, height] : {Size{3, 3}, {4, 7}, {32, 32}}) {
    const Generated other = generate(width, height, 2);
    Board partial = other.solution;
    partial[0] = partial[4] = empty;
    saved("pieces.txt", listed(other.instance.pieces));
    for (const std::string extension : {".url", ".et2", ".txt"}) {
      for (const Board& board : {other.solution, partial}) {
        const std::string name =
            saved("board" + extension, board_file(plain_set(other.instance), board, extension));
        EXPECT_EQ(read_board(name, "pieces.txt").board, board) << name << width;
        if (extension == ".et2") continue;
        const SetAndBoard alone = read_board(name, "");
        EXPECT_EQ(judge(alone.set.instance, alone.board).score, judge(other.instance, board).score);
      }
    }
  }
}

TEST_F(EdgeFiles, LinksMayBeGivenWholeOrWrapped) {
  std::string link = board_file(set, solution, ".url");
  EXPECT_THAT(refusal(link.substr(0, 150)), HasSubstr("cut short"));
  EXPECT_EQ(read_board(link, saved("pieces.txt", listed(pieces))).board, solution);
  EXPECT_EQ(
      read_board(saved("mail.txt", "Look at this:\n" + link.insert(120, "\r\n") + "Regards, A."), "pieces.txt")
          .board,
      solution);
  EXPECT_THAT(message_of<BrokenRule>(
                  [&] { read_board("mail.txt", saved("other.txt", listed(generate(6, 5, 2).instance.pieces))); }),
              HasSubstr("no piece of the set has the colours"));
}

TEST_F(EdgeFiles, EveryLinkOfAFileIsRead) {
  Board partial = solution;
  partial[7] = empty;
  const std::string worse = board_file(set, partial, ".url"), best = board_file(set, solution, ".url");
  saved("pieces.txt", listed(pieces));
  const Fields texts{worse + best + worse,
                     "Mine:\n" + worse + "and\n" + std::string(best).insert(120, "\n") + worse,
                     worse.substr(0, worse.size() - 1) + ',' + best + worse};
  for (const std::string& text : texts) {
    const std::vector<SetAndBoard> found = read_boards(saved("links.url", text), "pieces.txt");
    ASSERT_EQ(found.size(), 3) << text;
    EXPECT_EQ(std::tuple(found[0].board, found[1].board, found[2].board), std::tuple(partial, solution, partial));
    EXPECT_EQ(read_shared("links.url", "pieces.txt").at(1).board, solution);
  }
  const Generated other = generate(6, 5, 2);
  saved("mixed.url", best + board_file(plain_set(other.instance), other.solution, ".url"));
  EXPECT_THAT(message_of<InputError>([] { read_shared("mixed.url", "pieces.txt"); }),
              HasSubstr("mixed.url, line 2"));
  EXPECT_THAT(message_of<InputError>([] { read_pieces("mixed.url"); }), HasSubstr("mixed.url, line 2"));
}

TEST_F(EdgeFiles, IdenticalPiecesAreEachUsedOnce) {
  const Generated dull = generate(5, 5, 1, {1, 2});
  const std::string grid = saved("board.txt", board_file(plain_set(dull.instance), dull.solution, ".txt"));
  const SetAndBoard found = read_board(grid, saved("pieces.txt", listed(dull.instance.pieces)));
  EXPECT_EQ(cost_of(found.set.instance, found.board), 0);
}

TEST_F(EdgeFiles, LockedCellsAreClues) {
  const std::string grid = board_file(set, solution, ".txt").insert(11, "]").insert(0, "[");
  EXPECT_EQ(count_placed(read(grid).instance.clues), 1);
  EXPECT_EQ(count_placed(read(grid, {"none"}).instance.clues), 0);
  EXPECT_EQ(read_shared(saved("board.txt", grid), saved("list.txt", listed(pieces))).at(0).set->instance.clues[0],
            solution[0]);
}

TEST_F(EdgeFiles, AStartIsLegalAndAgreesWithTheClues) {
  const ReadOptions options{saved("clues.txt", clue(8, 8))};
  const auto start = [&](const Board& board) {
    const BoardReader::Read given =
        read_shared(saved("board.et2", board_file(set, board, ".et2")), saved("list.txt", listed(pieces)), options)
            .at(0);
    std::string note;
    return fitted_to_clues(*given.set, given.board, given.name, note);
  };
  Board board = solution;
  board[8] = empty;
  EXPECT_EQ(start(board), solution);

  Board upside_down(solution.rbegin(), solution.rend());
  for (Placement& placed : upside_down) placed ^= 2;
  EXPECT_EQ(start(upside_down), solution);

  board[8] = solution[9];
  EXPECT_THAT(message_of<InputError>([&] { start(board); }), HasSubstr("repeats the piece"));
  board[9] = empty;
  EXPECT_THAT(message_of<InputError>([&] { start(board); }), HasSubstr("contradicts the clue"));
}

TEST_F(EdgeFiles, AFramelessSetKeepsItsZerosAndSurvivesEveryForm) {
  const std::string text = "0 0 0 0\n1 2 3 0\n0 4 5 6\n3 7 8 4\n";
  const ReadOptions tetravex{.overrides = {.frameless = true, .no_turns = true}};
  EXPECT_THAT(refusal(text), HasSubstr("pass --frameless"));
  const PieceSet frameless = read(text, tetravex);
  const Board solved{placement(0, 0), placement(1, 0), placement(2, 0), placement(3, 0)};
  EXPECT_EQ(cost_of(frameless.instance, solved), 0);
  for (const std::string form : {".url", ".et2", ".txt"})
    EXPECT_EQ(read_board(saved("board" + form, board_file(frameless, solved, form)), "pieces.txt", tetravex).board,
              solved)
        << form;
  const SetAndBoard alone = read_board("board.url", "");
  EXPECT_EQ(board_file(alone.set, alone.board, ".url"), read_file("board.url"));
  EXPECT_THAT(judge(frameless.instance, {1, 4, 8, 12}).faults, Contains(HasSubstr("has its piece turned")));
  EXPECT_THAT(refusal(text + "1 1 1 1\n2 2 2 2\n", tetravex), HasSubstr("6 pieces, which make no square; --size"));
}

TEST_F(EdgeFiles, UnturnedPiecesSettleTheOrderOfSidesAndWhichWayUpTheBoardLies) {
  const Generated tall = generate(4, 7, 1, {5, 30});
  std::vector<Edges> upright, inner;
  for (const Placement placed : tall.solution) upright.push_back(shown(tall.instance, placed));
  EXPECT_EQ(read(listed(upright), {.overrides = {.no_turns = true}}).instance.width, 4);
  EXPECT_THAT(refusal(listed(tall.instance.pieces), {.overrides = {.no_turns = true}}),
              HasSubstr("with --no-turns"));

  std::ranges::copy_if(upright, std::back_inserter(inner),
                       [](const Edges& piece) { return std::ranges::min(piece) != rim; });
  const ReadOptions options{.overrides = {.size = Size{2, 5}, .frameless = true, .no_turns = true}};
  EXPECT_EQ(read(listed(inner, {"NSWE"}), options).instance.pieces, inner);
}

class RealSet : public test::InScratchFolder {
 protected:
  void SetUp() override {
    InScratchFolder::SetUp();
    EVO_NEED_DATASETS();
  }

  static std::string file(const std::string& name) { return dataset("eternity/" + name); }
  static std::string edges_in(const std::string& link) { return link.substr(link.find("board_edges="), 1036); }
};

TEST_F(RealSet, EveryCopyGivesEveryRecordItsScore) {
  const std::vector<std::tuple<std::string, int, int>> records{
      {"Joshua_Blackwood_470", 470, 1}, {"JBlackwood_PMcGavin_469", 469, 1},
      {"Joshua_Blackwood_468", 468, 1}, {"Louis_Verhaard_467", 467, 1},
      {"FiveClue_Jef_466", 466, 5},     {"FiveClue_Pejic_465", 465, 5},
      {"Joshua_Blackwood_230", 429, 1}, {"Clues", 0, 5}};
  std::vector<std::string> copies{"", file("pieces.txt"), file("boards/Louis_Verhaard_467.url")};
  for (const std::filesystem::path& copy : std::filesystem::directory_iterator(file("formats"))) {
    if (!copy.filename().string().starts_with("editor")) copies.push_back(copy);
  }
  ASSERT_EQ(copies.size(), 10);
  for (const std::string& copy : copies) {
    for (const auto& [name, score, clues] : records) {
      const SetAndBoard found = read_board(file("boards/" + name + ".url"), copy);
      const Verdict verdict = judge(found.set.instance, found.board);
      EXPECT_EQ(std::tuple(verdict.score, clues_held(found.set, found.board), verdict.faults.size()),
                std::tuple(score, clues, 0))
          << name << " with " << copy;
    }
  }
}

TEST_F(RealSet, ALinkAloneGivesTheUsualNumbersAndTurns) {
  const SetAndBoard found = read_board(file("boards/Joshua_Blackwood_470.url"), "");
  EXPECT_EQ(found.board, read_board(file("boards/Joshua_Blackwood_470.et2"), file("pieces.txt")).board);
}

TEST_F(RealSet, IsRecognisedInAnyDisguiseButNotWithOnePieceChanged) {
  const std::string record = file("boards/Joshua_Blackwood_468.url");
  std::vector<Edges> pieces = read_pieces(file("pieces.txt")).instance.pieces;
  Random random({.seed = 1});
  shuffle(pieces.data(), pieces.size(), random);
  for (Edges& piece : pieces) {
    piece = mirrored(turned(piece, static_cast<int>(random.below(sides))));
    for (Colour& colour : piece) colour = (colour * 7 + 3) % 23 + 40;
  }
  saved("pieces.txt", listed(pieces));
  for (const auto& [order, likeness] : {std::pair("", Likeness::real), {"NESW", Likeness::mirrored}}) {
    const SetAndBoard found = read_board(record, "pieces.txt", {.overrides = {.side_order = order}});
    EXPECT_EQ(found.set.likeness, likeness);
    EXPECT_EQ(cost_of(found.set.instance, found.board), 12);
    EXPECT_EQ(count_placed(found.set.instance.clues), 1);
    EXPECT_EQ(edges_in(board_file(found.set, found.board, ".url")), edges_in(read_file(record)));
  }
  pieces[0] = mirrored(pieces[0]);
  EXPECT_EQ(read_pieces(saved("pieces.txt", listed(pieces))).likeness, Likeness::other);
}

TEST_F(RealSet, TheOfficialCluesAreThePublishedOnes) {
  const PieceSet published = read_pieces(file("pieces.txt"), {file("clues.txt")});
  EXPECT_EQ(read_pieces(file("pieces.txt"), {"all"}).instance.clues, published.instance.clues);
  EXPECT_EQ(published.notes.size(), 1);
  EXPECT_EQ(count_placed(read_pieces(file("pieces.txt"), {"none"}).instance.clues), 0);
  EXPECT_THAT(read_pieces(file("formats/e2pieces_SWNE_jwortmann.txt"), {file("clues.txt")}).notes,
              Contains(HasSubstr("piece 139 at row 9, column 8 with 0 turns")));
}

}  // namespace
}  // namespace evo::eternity
