// Files as spreadsheets export them and as people paste them: each is read rightly, or refused with its cause.
#include <gmock/gmock.h>

#include "host/commands/config.h"
#include "puzzles/common/json.h"
#include "puzzles/eternity/board_files.h"
#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/reading.h"
#include "puzzles/frame/reading.h"
#include "puzzles/jigsaw/hints.h"
#include "puzzles/sliding/reading.h"
#include "puzzles/sliding/rules.h"
#include "puzzles/sudoku/drawing.h"
#include "puzzles/sudoku/reading.h"
#include "puzzles/tetris/setting.h"
#include "puzzles/tictactoe/rules.h"
#include "tests/support/scratch_folder.h"

namespace evo::test {
namespace {

// Each text, and the start of what is read from it or of the message that refuses it.
using Readings = std::vector<std::pair<std::string, std::string>>;

void expect_readings(const std::function<std::string(const std::string&)>& read, const Readings& readings) {
  for (const auto& [text, expected] : readings) {
    try {
      EXPECT_EQ(read(text), expected) << text;
    } catch (const InputError& error) {
      EXPECT_EQ(std::string(error.what()).substr(0, expected.size()), expected) << text << '\n' << error.what();
    }
  }
}

using Forms = InScratchFolder;

TEST_F(Forms, OfText) {
  const auto read = [](const std::string& bytes) {
    std::string rows;
    for (const Text text("in", bytes); const Line& line : text.lines()) {
      rows += std::to_string(line.number) + ':' + joined(line.fields()) + ';';
    }
    return rows;
  };
  expect_readings(read, {{"```csv\n// note\n1 2\n```", "3:1,2;"},
                         {"１\u3000\x1B[1;32m2\x1B[0m\u200B\u2009\u2013 … ·", "1:1,2,-,...,.;"},
                         {"1,\"two\r\nlines\",3\r\n4", "1:1,two lines,3;3:4;"},
                         {"5\" tiles,1\n6\",2", "1:5\",tiles,1;2:6\",2;"},
                         {"| a b | c |\n|:--|--:|\n| | **2** |", "1:a b,c;3:,2;"},
                         {"#,a,b\n#,c,d\n1", "1:#,a,b;3:1;"}});
  EXPECT_EQ(Text("in", "（1）\u2013.png", text_with_file_names).lines().front().text, "（1）\u2013.png");
}

TEST_F(Forms, OfJson) {
  expect_readings([](const std::string& text) { return parse_json(text).dump(); },
                  {{"\uFEFF// note\n{\"a\": 7.0, \"b\": [-2e1, 0.5]}", R"({"a":7,"b":[-20,0.5]})"},
                   {"```json\n{\u00A0“a”: 1} # note\n```", R"({"a":1})"},
                   {R"({"a": "“b” #1"})", R"({"a":"“b” #1"})"},
                   {R"({"a": {"b": 1}, "b": 2, "a": 3})", "\"a\" is given twice"},
                   {"```\n{\"a\": 1,\n}\n```", "line 3: this is not JSON"},
                   {"{\n\"a\": -Infinity}", "line 2: a number must be finite"},
                   {"{\"a\": [1", "line 1: the JSON is cut short"}});
}

TEST_F(Forms, OfSlidingTiles) {
  const auto read = [](const std::string& text) {
    std::string boards;
    for (const sliding::Entry& entry : sliding::read_boards(Text("in", text), {})) {
      boards += entry.id + ':' + one_line(entry.board) + (entry.goal ? " to " + one_line(*entry.goal) : "");
      boards += (entry.known_length ? " in " + std::to_string(*entry.known_length) : "") + ';';
    }
    return boards;
  };
  const std::string eight = "8 6 7 2 5 4 3 0 1", goal = "1 2 3 8 0 4 7 6 5";
  expect_readings(
      read, {{"Length,t4,t3,t2,t1,Note,ID\n5,0,3,2,1,an easy one,A 1\nTotal,,,,,,", "A 1:1 2 3 0 in 5;"},
             {"id,0,1,2,3,note\n7,1,2,3,0,ok", "7:1 2 3 0;"},
             {"Optimal moves;Board;Name\n31;\"8,6,7,2,5,4,3,0,1\";hard", "hard:" + eight + " in 31;"},
             {"hard one,867254301,31", "hard one:" + eight + " in 31;"},
             {",0,1,2\n0,8,6,7\n1,2,5,4\n2,3,0,1", ':' + eight + ';'},
             {"3\n 8 6 7\n 2 5 4\n 3 0 1", ':' + eight + ';'},
             {"Goal state:\n1 2 3\n8 _ 4\n7 6 5\nStart:\n8 6 7\n2 5 4\n3 _ 1", ':' + eight + " to " + goal + ';'},
             {"start = [[8,6,7],[2,5,4],[3,0,1]]\ngoal = (1,2,3,8,0,4,7,6,5)", ':' + eight + " to " + goal + ';'},
             {"goal,start\n123804765,867254301", ':' + eight + " to " + goal + ';'},
             {"Final results\n" + eight, ':' + eight + ';'},
             {eight + "\nGoal: 1 2 / 3 0", "in, line 2: the goal is 2x2, and its board is 3x3"},
             {"t2,t1,t3,t4\n1,2,3,0,9", "in, line 2: this row does not have the 4 columns that line 1"},
             {"id,tiles\n1,n/a", "in, line 2: 'n/a' is not a tile"}});
}

std::string grids_in(const std::vector<sudoku::Entry>& entries) {
  std::string grids;
  for (const sudoku::Entry& entry : entries) grids += entry.fault.empty() ? file_text(entry.clues) : entry.fault;
  return grids;
}

TEST_F(Forms, OfSudoku) {
  const std::string small = "1..4.4..2..3.3..\n", solved = "1234341221434321";
  const std::string large = "12" + std::string(79, '.') + '\n';
  expect_readings([](const std::string& text) { return grids_in(sudoku::read_puzzles(Text("in", text))); },
                  {{"solution,puzzle\n" + std::string(81, '1') + ',' + large, large},
                   {"7," + solved + ',' + small, small},
                   {"1,\"1 . . 4  . 4 . .  2 . . 3  . 3 . .\",easy", small},
                   {"Note,c4,c3,c2,c1\na b,4E+00,,\" \",1\n,,,4,\n,3,,,2\n,,,3,", small},
                   {"  A B | C D\n1 1 . | . 4\n2 . 4 | . .\n  ----+----\n3 2 . | . 3\n4 . 3 | . .", small},
                   {"| | | | |\n|-|-|-|-|\n|1| | |4|\n| |4| | |\n|2| | |3|\n| |3| | |", small},
                   {"今日の数独の問題、初級から上級まで\n" + large, large}});
}

TEST_F(Forms, OfFrameSudoku) {
  const std::string sums = "6 7 8 9 10 11 12 13 14", none = ". . . . . . . . .";
  const std::string puzzle = "top: " + sums + "\nright: " + none + "\nbottom: " + none + "\nleft: " + none + '\n';
  std::string down = "left,top,right,bottom\n";
  for (int sum = 6; sum <= 14; ++sum) down += ',' + std::to_string(sum) + ",,\n";
  expect_readings(
      [](const std::string& text) { return grids_in(frame::read_puzzles(Text("in", text))); },
      {{down, puzzle},
       {"id;bottom;left;right;top\n1;" + none + ';' + none + ';' + none + ';' + sums, puzzle},
       {"9,8,7,6,5,4,3,2,1,Side\n14,13,12,11,10,9,8,7,6,top\n,,,,,,,,,left\n,,,,,,,,,right\n,,,,,,,,,bottom",
        puzzle},
       {puzzle + "Printed 2024-12-01 10:30:15", puzzle},
       {puzzle + "given: 123456789" + std::string(72, '-'),
        "this line needs a label: top, right, bottom, left or givens"}});
}

TEST_F(Forms, OfCluesAndLinks) {
  using namespace eternity;
  const Generated made = generate(4, 4, 1);
  write_file("pieces", piece_list_of(made.instance));
  const auto read = [](const std::string& text) {
    write_file("in", text);
    const PieceSet set = read_pieces("pieces", {"in"});
    return et2_of(set, set.instance.clues);
  };
  Board clue(16, empty);
  clue[6] = made.solution[6];
  const std::string piece = std::to_string(piece_of(clue[6]) + 1), turns = std::to_string(turns_of(clue[6]));
  const std::string board = et2_of(plain_set(made.instance), clue), link = link_of(plain_set(made.instance), clue);
  expect_readings(read, {{"x,y,Piece ID,Note,Rotation\n3,2," + piece + ",from the box," + turns, board},
                         {"piece column row turns\n" + piece + " 3 2 " + turns, board},
                         {"piece,row,column,spin\n" + piece + ",2,3," + turns, board},
                         {"piece,column,row,spin\n" + piece + ",3,2," + turns,
                          "in, line 1: this header has no column 'turns'"},
                         {'"' + piece + " 2 3 " + turns + " the starter\"", board},
                         {"#REF!,2,3,0\n" + piece + ",2,3," + turns, "in, line 1: a clue is four numbers"},
                         {link + "\nRegards", board},
                         {link.substr(0, link.size() - 5), "in: board_pieces has 43 digits"}});
}

TEST_F(Forms, OfHints) {
  jigsaw::Tiles tiles = jigsaw::cut(Picture::blank({6, 4}), {2, 2}, "");
  tiles.names = {"a.png", "b c.png", "tile.png", "other.png", "e.png", "f.png"};
  const auto read = [&](const std::string& text) {
    const jigsaw::Hints hints = read_hints(Text("in", text), tiles, {});
    std::string told = std::to_string(hints.forbidden.size()) + " forbidden";
    for (const jigsaw::Pin& pin : hints.pins)
      told += ", " + tiles.names[pin.pose] + " at " + std::to_string(pin.row) + std::to_string(pin.column);
    return told;
  };
  expect_readings(read,
                  {{"Column,Row,Tile,Note\n3,1,b c.png,sure", "0 forbidden, b c.png at 02"},
                   {"hint,tile,row,column,other,side\npin,0,2,1\nforbid,0,,,4,below", "1 forbidden, a.png at 10"},
                   {"forbid tile.png other.png", "4 forbidden"},
                   {"hint,which,column,row\npin,1,3,1", "in, line 1: this header has no column 'tile'"}});
}

TEST_F(Forms, OfGames) {
  expect_readings([](const std::string& text) { return pieces_text(tetris::pieces_from_text(text)); },
                  {{"game,pieces,note\n1,IO,lost\n2,\"T,Z\",", "IO\nTZ\n"}});
  const auto positions = [](const std::string& text) {
    const tictactoe::Game game;
    return game.picture(game.read_games(Text("in", text)).back());
  };
  const std::string after_two = "  a b c\n1 . . O\n2 . X .\n3 . . .\n";
  expect_readings(positions, {{"game,move 2,move 1,move 3\n1,3,5,9", after_two},
                              {"id,moves,result\n1,b2 c1 a1,X wins", after_two},
                              {"My 3 games\n2b 1c 1a", after_two}});
}

TEST_F(Forms, OfOptions) {
  const auto read = [](const std::string& text) {
    write_file("in", text);
    std::string options;
    for (const ConfigEntry& entry : read_config("in", {"seed", "run-dir"}))
      options += entry.name + '=' + entry.value + ';';
    return options;
  };
  expect_readings(read, {{"; seed = 1\n;seed 2\nrun-dir = a;b ; a note", "run-dir=a;b;"},
                         {";seed;7\n;run-dir;（a）", "seed=7;run-dir=（a）;"},
                         {"Note,Value,Option\nmine,\"a, b\",Run dir", "run-dir=a, b;"},
                         {"---\nseed: 7", "seed=7;"},
                         {"// saved\n{\"seed\": 7.0}", "seed=7;"}});
}

}  // namespace
}  // namespace evo::test
