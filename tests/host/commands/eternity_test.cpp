// `eternity generate`, `solve` and `check`, as a user runs them.

#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "puzzles/common/files.h"
#include "tests/host/support/process.h"
#include "tests/support/scratch_folder.h"

namespace evo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class EternityCommands : public InScratchFolder {
 protected:
  void SetUp() override {
    InScratchFolder::SetUp();
    ASSERT_EQ(eternity("generate --size 7x5 --seed 1 -o pieces.txt --solution solution.et2").status, 0);
  }

  static Printed evopuzzle(const std::string& words) { return Process(words, "", EVO_PROGRAM).finish(); }
  static Printed eternity(const std::string& words) { return evopuzzle("eternity " + words); }
};

TEST_F(EternityCommands, CheckAgreesWithSolve) {
  const Printed solved = eternity(
      "solve pieces.txt --method munoz --objective combined --target 30 --device cpu --seed 1 --json -o best.et2");
  EXPECT_EQ(solved["stop"], "target");
  EXPECT_GE(std::stoi(solved["score"]), 30);
  EXPECT_THAT(solved.err, HasSubstr("7x5, sides in the order NESW"));
  for (const std::string& board : {std::string("best.et2 --pieces pieces.txt"), "'" + solved["url"] + "'"}) {
    const Printed checked = eternity("check --json " + board);
    EXPECT_EQ(std::tuple(checked.status, checked["score"], checked["max_score"], checked["url"]),
              std::tuple(0, solved["score"], "58", solved["url"]));
  }
}

TEST_F(EternityCommands, ARunKeepsItsBestBoardsAndCountsThem) {
  ASSERT_EQ(eternity("generate --size 11 --seed 1 -o large.txt").status, 0);
  const Printed solved = eternity(
      "solve large.txt --population 2000 --generations 3 --keep 208 --run-dir run --device cpu --seed 1 --json");
  ASSERT_EQ(solved.status, 0) << solved.err;
  std::set<int> scores;
  for (const auto& kept : std::filesystem::directory_iterator("run/kept")) {
    const int score = std::stoi(kept.path().filename());
    if (!scores.insert(score).second) continue;
    EXPECT_EQ(eternity("check --json " + kept.path().string())["score"], std::to_string(score));
  }
  ASSERT_FALSE(scores.empty());
  EXPECT_GE(*scores.begin(), 208);
  EXPECT_EQ(std::to_string(*scores.rbegin()), solved["score"]);
  EXPECT_THAT(read_file("run/histogram.csv"), HasSubstr("score," + solved["score"] + ","));
}

TEST_F(EternityCommands, SolveFindsThePerfectBoardOrObeysASchedule) {
  EXPECT_EQ(eternity("solve pieces.txt --device cpu --json")["score"], "58");
  EXPECT_THAT(eternity("solve pieces.txt --breaks 30,33 --generations 1 --device cpu --json").out,
              HasSubstr("30,33"));
  EXPECT_THAT(eternity("solve pieces.txt --breaks 30,40").err, HasSubstr("--breaks: 40 is past"));
}

// With so few colours, a round that looks for the perfect board meets near misses without end.
TEST_F(EternityCommands, APerfectBoardEndsItsRound) {
  ASSERT_EQ(eternity("generate --size 12x6 --frame-colours 3 --inner-colours 7 --seed 1 -o easy.txt").status, 0);
  const Printed solved =
      eternity("solve easy.txt --time 1h --restart 4e9 --run-dir run --device cpu --seed 1 --json");
  EXPECT_EQ(std::tuple(solved.status, solved["stop"], solved["score"]), std::tuple(0, "solved", "126"));
  EXPECT_EQ(eternity("check --json run/best.url")["score"], "126");
}

TEST_F(EternityCommands, SolveGoesOnFromABoard) {
  EXPECT_EQ(
      eternity("solve pieces.txt --method munoz --from solution.et2 --generations 1 --device cpu --json")["score"],
      "58");
}

TEST_F(EternityCommands, SolveStartsWithAnEarlierRunsPlansAndScore) {
  eternity("generate --size 12x12 --seed 1 -o large.txt");
  const std::string solve = "solve large.txt --device cpu --seed 1 --json ";
  const Printed first = eternity(solve + "--population 2000 --trials 30 --generations 2 --run-dir first");
  const Printed second = eternity(solve + "--population 10 --generations 1 --from first --run-dir second");
  EXPECT_EQ(second["url"], first["url"]) << second.err;
  const auto plans = nlohmann::json::parse(read_file("second/instance.evo")).at("plans");
  ASSERT_EQ(plans.size(), 16);
  EXPECT_EQ(plans[0].at("trials"), 1);

  EXPECT_THAT(eternity("solve pieces.txt --from first").err, HasSubstr("first: that run has other pieces"));
  write_file("first/checkpoint", read_file("first/checkpoint") + "!");
  EXPECT_THAT(eternity(solve + "--from first").err, HasSubstr("first/checkpoint is damaged"));
}

TEST_F(EternityCommands, EachOfSeveralLinksIsCheckedAndTheBestIsTheStart) {
  const std::string best = eternity("check solution.et2 --pieces pieces.txt -o -").out;
  std::string worse = best;
  write_file("two.url", worse.replace(worse.find("edges=") + 6, 4, "aaaa") + best);
  const Printed checked = eternity("check two.url --pieces - -o copy.url <pieces.txt");
  EXPECT_THAT(checked.out,
              testing::ContainsRegex("two.url, line 1\n.*\n56 of 58 .*two.url, line 2\n.*\n58 of 58"));
  EXPECT_EQ(std::ranges::count(eternity("check copy.url --json").out, '\n'), 2);
  EXPECT_THAT(eternity("check two.url -o one.svg").err, HasSubstr("two.url has 2 boards"));
  const Printed solved = eternity("solve pieces.txt --method munoz --from two.url --generations 1 --device cpu");
  EXPECT_THAT(solved.err, HasSubstr("two.url, line 2: starting from this board, whose score of 58"));
}

TEST_F(EternityCommands, AnImperfectBoardIsProvedBestAndPromisesNothing) {
  write_file("none.txt", "0 0 1 1\n0 0 2 2\n0 0 1 1\n0 0 2 2\n");
  const Printed solved = eternity("solve none.txt --time 1h --run-dir run --json");
  EXPECT_EQ(std::tuple(solved.status, solved["score"], solved["stop"], solved["forecast"]),
            std::tuple(0, "2", "exhausted", "null"));
  EXPECT_THAT(evopuzzle("resume run").out, HasSubstr("no better result is possible"));
  EXPECT_THAT(eternity("solve none.txt --target 4").err, HasSubstr("score 4, cannot be reached"));
  const Printed counted = eternity("count none.txt --json");
  EXPECT_EQ(std::tuple(counted.status, counted["solutions"], counted["complete"]), std::tuple(0, "0", "true"));
}

TEST_F(EternityCommands, TetraVexIsSolvedAndResumedWithoutAFrameOrTurns) {
  write_file("tetravex.txt", "3 7 8 4\n0 4 5 6\n1 2 3 0\n0 0 0 0\n");
  EXPECT_EQ(eternity("solve tetravex.txt --frameless --no-turns --run-dir run").status, 0);
  EXPECT_EQ(evopuzzle("resume run -o answer.txt").status, 0);
  EXPECT_EQ(read_file("answer.txt"), " 0  0  0  0    1  2  3  0\n 0  4  5  6    3  7  8  4\n");
  EXPECT_THAT(eternity("solve tetravex.txt --frameless --method munoz").err, HasSubstr("munoz needs a frame"));
}

TEST_F(EternityCommands, ACountSaysWhenItIsIncompleteAndResumesToTheWholeList) {
  eternity("generate --size 5 --frame-colours 2 --inner-colours 4 --seed 1 -o many.txt");
  const Printed whole = eternity("count many.txt --device cpu --json");
  const Printed part =
      eternity("count many.txt --population 16 --generations 2 --run-dir run -o all.url --device cpu");
  EXPECT_THAT(part.out, HasSubstr("the count is not complete"));
  const Printed rest = evopuzzle("resume run --time 1h --device cpu --json");
  EXPECT_EQ(std::tuple(rest["solutions"], rest["placements"], rest["complete"]),
            std::tuple(whole["solutions"], whole["placements"], "true"));
  const Printed pooled = eternity("boards all.url --least 40 --json");
  EXPECT_EQ(std::to_string(std::ranges::count(pooled.out, '\n')), whole["solutions"]);
}

TEST_F(EternityCommands, PolishAndFromMendASpoiltBoard) {
  eternity("generate --size 12 --seed 1 -o large.txt --solution perfect.et2");
  std::string board = read_file("perfect.et2");
  const auto cell = [&](int number) { return board.begin() + 6 * number; };
  for (const auto& [one, other] : {std::pair{14, 100}, {15, 27}, {3, 64}})  // the last puts the rim inside
    std::swap_ranges(cell(one), cell(one) + 5, cell(other));
  write_file("spoilt.et2", board);
  const Printed polished =
      eternity("polish spoilt.et2 --pieces large.txt --seed 1 --device cpu --json -o mended.et2");
  EXPECT_EQ(std::tuple(polished.status, polished["score"]), std::tuple(0, "264")) << polished.err;
  EXPECT_EQ(read_file("mended.et2"), read_file("perfect.et2"));

  std::swap_ranges(cell(3), cell(3) + 5, cell(64));
  std::filesystem::create_directory("folder");
  write_file("folder/spoilt.et2", board);
  write_file("folder/broken.url", "board_edges=abc");
  const Printed solved =
      eternity("solve large.txt --from folder --population 10 --generations 1 --device cpu --json");
  EXPECT_EQ(solved["score"], "264");
  EXPECT_THAT(solved.err, HasSubstr("skipped folder/broken.url"));
}

TEST_F(EternityCommands, RunsArePooledAndShownByFamily) {
  eternity("generate --size 11 --seed 1 -o large.txt");
  for (const std::string run : {"1 --run-dir runs/a", "2 --run-dir 'runs/<b>'"})
    eternity("solve large.txt --population 2000 --generations 4 --keep 200 --device cpu --seed " + run);
  const auto lines = [](const Printed& printed) { return std::ranges::count(printed.out, '\n'); };
  const Printed own = eternity("boards runs/a --json");
  EXPECT_EQ(own.out, eternity("boards runs/a --families --json").out) << "a run keeps one of each family";
  EXPECT_EQ(lines(own), std::distance(std::filesystem::directory_iterator("runs/a/kept"), {}));
  EXPECT_GT(lines(eternity("boards runs --json")), lines(own));
  EXPECT_EQ(lines(eternity("boards runs/a runs/a/best.url runs/a/kept --json")), lines(own));
  EXPECT_EQ(eternity("boards runs --least 220").status, 1);
  EXPECT_EQ(eternity("boards runs -o runs/a/best.url").status, 2);

  ASSERT_EQ(eternity("boards runs -o gallery.html").status, 0);
  EXPECT_THAT(read_file("gallery.html"),
              AllOf(HasSubstr("family 2: "), HasSubstr("runs/&#60;b&#62;"), Not(HasSubstr("<b>"))));
  EXPECT_THAT(evopuzzle("status runs").out,
              testing::ContainsRegex("runs/<b> +eternity +finished.*\nruns/a +eternity"));
  EXPECT_THAT(evopuzzle("status runs/a").out,
              AllOf(HasSubstr(" in runs/a/kept: "), HasSubstr("for as long again")));
  EXPECT_THAT(evopuzzle("report runs/a -o -").out,
              AllOf(HasSubstr("The best of each family"), HasSubstr("<a href=\"https://e2")));
}

TEST_F(EternityCommands, CheckFailsAnIllegalBoard) {
  std::string board = read_file("solution.et2");
  write_file("twice.et2", board.replace(6, 5, board.substr(12, 5)));
  const Printed checked = eternity("check twice.et2 --pieces pieces.txt");
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.err, HasSubstr("twice.et2: row 1, column 3 repeats the piece at row 1, column 2"));
}

TEST_F(EternityCommands, BadUsageChangesNothing) {
  const std::string pieces = read_file("pieces.txt");
  for (const char* words : {"solve pieces.txt -o pieces.txt", "solve pieces.txt -o best.doc",
                            "solve pieces.txt --sides NESS", "check solution.et2 -o board.svg",
                            "generate --size 1x9 -o pieces.txt", "generate --size 33 -o pieces.txt"}) {
    EXPECT_EQ(eternity(words).status, 2) << words;
  }
  EXPECT_EQ(read_file("pieces.txt"), pieces);
  EXPECT_FALSE(std::filesystem::exists("best.doc") || std::filesystem::exists("board.svg"));
}

}  // namespace
}  // namespace evo::test
