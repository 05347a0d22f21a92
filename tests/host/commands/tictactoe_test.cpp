// The `tictactoe` commands, as a user runs them.
#include <gmock/gmock.h>

#include "puzzles/common/files.h"
#include "tests/host/support/process.h"
#include "tests/support/scratch_folder.h"

namespace evo::test {
namespace {

using testing::HasSubstr;
using TicTacToeCommands = InScratchFolder;

Printed run_tictactoe(const std::string& arguments) {
  return Process("tictactoe " + arguments, "", EVO_PROGRAM).finish();
}

TEST_F(TicTacToeCommands, AnEvolvedStrategyIsSavedAndNeverLoses) {
  const Printed evolved = run_tictactoe("evolve --seed 2 --device cpu --json -o strategy.json");
  const Printed checked = run_tictactoe("check strategy.json --json");
  EXPECT_EQ(checked.status, 0);
  EXPECT_EQ(checked["losses"], "0");
  EXPECT_EQ(checked["wins"], evolved["wins"]);
  const Printed compared = run_tictactoe("compare sahc random strategy.json --json --games 50");
  EXPECT_EQ(compared["losses"], "0");
  EXPECT_EQ(std::stoi(compared["wins"]) + std::stoi(compared["draws"]), 200);
}

TEST_F(TicTacToeCommands, AFileOfFormat1HasItsRecordAndADamagedOneIsNamed) {
  std::string saved = read_file(EVO_FIXTURES "/tictactoe-strategy-1.json");
  EXPECT_EQ(run_tictactoe("check " EVO_FIXTURES "/tictactoe-strategy-1.json --json")["wins"], "542");
  write_file("bad.json", saved.replace(saved.find("X../.../...") + 14, 2, "a1"));
  const Printed printed = run_tictactoe("check bad.json");
  EXPECT_EQ(printed.status, 2);
  EXPECT_THAT(printed.err, HasSubstr("bad.json: X../.../...: a1 is taken"));
}

TEST_F(TicTacToeCommands, ACheckShowsALosingLine) {
  const Printed printed = run_tictactoe("check sahc");
  EXPECT_EQ(printed.status, 1);
  EXPECT_THAT(printed.out, HasSubstr("it loses as O by "));
  EXPECT_EQ(run_tictactoe("check sahc --board 5x5").status, 2);
}

TEST_F(TicTacToeCommands, AMistypedMoveIsAskedAgainAndTheGameCanTeach) {
  write_file("typed", "a1\na1\nz9\n\nA 2\n2\n2b\nc1\n");
  const Printed printed = run_tictactoe("play person --record games.txt <typed");
  EXPECT_EQ(printed.status, 0);
  EXPECT_THAT(printed.out, testing::AllOf(HasSubstr("a1 is taken"), HasSubstr("'z9' is not a cell")));
  EXPECT_EQ(read_file("games.txt"), "a1 a2 b1 b2 c1  # X wins\n");
  EXPECT_EQ(run_tictactoe("evolve --method mohammadi --games games.txt --generations 2 --device cpu").status, 0);
}

}  // namespace
}  // namespace evo::test
