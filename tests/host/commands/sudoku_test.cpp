// `sudoku` and `frame`, as a user runs them.
#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>

#include "puzzles/common/files.h"
#include "tests/host/support/process.h"
#include "tests/support/scratch_folder.h"

namespace evo::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using SudokuCommands = InScratchFolder;

Printed run_grids(const std::string& arguments) { return Process(arguments, "", EVO_PROGRAM).finish(); }

const std::string empty_grid(81, '.');
const std::string unsolvable_grid = "12345678." + std::string(8, '.') + '9' + std::string(63, '.');

TEST_F(SudokuCommands, AListKeepsItsOrderAcrossPartsAndSizes) {
  run_grids("sudoku generate --size 4 --count 1100 --seed 1 -o small.txt --solutions small-key.txt");
  run_grids("sudoku generate --count 9 --seed 1 -o large.txt --solutions large-key.txt");
  write_file("list.txt", read_file("large.txt") + read_file("small.txt") + read_file("large.txt"));
  const std::string key = read_file("large-key.txt") + read_file("small-key.txt") + read_file("large-key.txt");
  for (const std::string method : {"propagation", "exact"}) {
    const Printed printed = run_grids("sudoku solve list.txt --device cpu --method " + method);
    EXPECT_EQ(printed.status, 0) << printed.err;
    EXPECT_EQ(printed.out, key);
  }
}

TEST_F(SudokuCommands, ExplainGivesAHintOrNamesATypo) {
  const std::string rest = "..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
  const Printed hint = run_grids("sudoku explain --next --json 53" + rest);
  EXPECT_EQ(hint["steps/0/technique"], "box single");
  EXPECT_EQ(hint["steps/0/cells"], R"([{"column":6,"digit":8,"row":1}])");
  EXPECT_THAT(hint.out, testing::Not(HasSubstr("},{\"technique")));

  const Printed typo = run_grids("sudoku explain 33" + rest);
  EXPECT_EQ(typo.status, 2);
  EXPECT_THAT(typo.err, HasSubstr("most likely mistyped is the 3 at r1c1 (for "));
  EXPECT_EQ(run_grids("sudoku explain " + unsolvable_grid).status, 1);
  EXPECT_THAT(run_grids("sudoku explain " + empty_grid).err, HasSubstr("several solutions"));
}

// This method cannot solve the puzzles, so the signal finds the first of them still under way.
TEST_F(SudokuCommands, AnInterruptedListHasALineForEachPuzzle) {
  constexpr int puzzles = 20'000;
  const std::string puzzle = run_grids("sudoku generate --level extreme --seed 1").out;
  std::string list;
  for (int copy = 0; copy < puzzles; ++copy) list += puzzle;
  write_file("list.txt", list);
  Process solving("sudoku solve list.txt -o out.txt --method afriyudi --time 1h --device cpu", "", EVO_PROGRAM);
  solving.await_message("method afriyudi");
  solving.send(SIGTERM);
  const Printed printed = solving.finish();
  EXPECT_EQ(printed.status, 128 + SIGTERM);
  EXPECT_THAT(printed.err, ContainsRegex("not tried.*interrupted"));
  EXPECT_EQ(std::ranges::count(read_file("out.txt"), '\n'), puzzles);
}

TEST_F(SudokuCommands, EachLineOfAListHasItsAnswer) {
  write_file("list.txt", "77" + empty_grid.substr(2) + '\n' + unsolvable_grid + '\n' + empty_grid + '\n');
  const Printed printed = run_grids("sudoku solve list.txt --device cpu");
  EXPECT_EQ(printed.status, 2);
  EXPECT_THAT(printed.out, ContainsRegex("^# invalid[^\n]*\n# there is no solution\n[1-9]{81} # one of several"));
  EXPECT_THAT(printed.err, HasSubstr("list.txt, line 1: the 7 at row 1, column 1 clashes"));
}

TEST_F(SudokuCommands, ATypedPuzzleIsSolvedOrRefuted) {
  const Printed open = run_grids("sudoku solve " + empty_grid + " --device cpu --json -o grid.svg");
  EXPECT_EQ(std::tuple(open.status, open["status"], open["unique"]), std::tuple(0, "solved", "false"));
  EXPECT_THAT(read_file("grid.svg"), HasSubstr(">one of several solutions</text>"));
  const Printed closed = run_grids("sudoku solve " + unsolvable_grid + " --device cpu --json");
  EXPECT_EQ(std::tuple(closed.status, closed["status"], closed["grid"]), std::tuple(1, "impossible", "null"));
  EXPECT_EQ(run_grids("sudoku rate " + empty_grid).status, 1);
  EXPECT_EQ(run_grids("sudoku solve 'https://example.org/?a=1&bd=" + unsolvable_grid + "' --json")["status"],
            "impossible");
}

TEST_F(SudokuCommands, BothRatingsRiseWithTheLevel) {
  run_grids("sudoku generate --level easy --seed 1 -o easy.txt");
  run_grids("sudoku generate --level extreme --seed 1 -o extreme.txt");
  for (const std::string by :
       {"techniques", "ga --method mantere --generations 500 --runs 3 --seed 1 --device cpu"}) {
    const Printed easy = run_grids("sudoku rate easy.txt --json --by " + by);
    const Printed extreme = run_grids("sudoku rate extreme.txt --json --by " + by);
    EXPECT_EQ(extreme["level"], "extreme");
    EXPECT_LT(std::stod(easy["rating"]), std::stod(extreme["rating"]));
  }
}

TEST_F(SudokuCommands, FramesAreMadeSolvedAndLearned) {
  run_grids("frame generate --count 4 --sums 24 --seed 1 -o partial.txt --solutions key.txt");
  EXPECT_EQ(run_grids("frame solve partial.txt --device cpu --seed 1").out, read_file("key.txt"));

  run_grids("frame generate --count 150 --seed 1 -o frames.txt");
  const Printed trained =
      run_grids("frame train frames.txt --device cpu --seed 1 --generations 60 --json -o model.json");
  EXPECT_GT(std::stod(trained["held_out/spearman"]), 0.6);
  EXPECT_LT(std::stod(trained["held_out/log_error"]), std::stod(trained["constant/log_error"]));
  EXPECT_GT(std::stod(run_grids("frame rate frames.txt --model model.json --json")["predicted"]), 10);
  EXPECT_THAT(run_grids("frame rate frames.txt --model key.txt").err,
              HasSubstr("key.txt: line 2: this is not JSON"));
  write_file("other.json", "{}");
  EXPECT_THAT(run_grids("frame rate frames.txt --model other.json").err, HasSubstr("other.json: it is not a"));
}

}  // namespace
}  // namespace evo::test
