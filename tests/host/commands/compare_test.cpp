// `compare`, and the statistics that it gives.
#include <gmock/gmock.h>

#include "host/report/statistics.h"
#include "tests/host/support/jigsaw_commands.h"

namespace evo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// The expected values are SciPy's, from mannwhitneyu with method="asymptotic".
TEST(RankTest, AgreesWithAReference) {
  EXPECT_NEAR(rank_test({1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}), 0.012186, 1e-6);
  EXPECT_NEAR(rank_test({463, 464, 464, 465, 464, 463}, {464, 465, 465, 466}), 0.073638, 1e-6);
  EXPECT_EQ(rank_test({7, 7}, {7, 7, 7}), 1);
  EXPECT_EQ(rank_test({1, 4}, {2, 3}), 1);
  EXPECT_THAT(holm_adjusted({0.25, 0.0625, 0.1875, 0.75}), testing::ElementsAre(0.5625, 0.25, 0.5625, 0.75));
  EXPECT_DOUBLE_EQ(spread_of({2, 4, 6}).value_or(Spread{}).deviation, 2);
}

class Compare : public JigsawCommands {
 protected:
  static Printed program(const std::string& words) { return Process(words, "", EVO_PROGRAM).finish(); }

  static std::ptrdiff_t runs_in(const std::string& folder) {
    return std::ranges::count(read_file(folder + "/results.csv"), '\n') - 1;
  }

  const std::string search = " -- tictactoe evolve --generations 3 --device cpu --threads 1";
};

TEST_F(Compare, EachRunIsTheCommandsOwnAndTheGridCanGrow) {
  const Printed grid =
      program("compare --vary population=8,32 --vary=--mutation=0.01,0.2 --runs 2 --seed 5 -o out" + search);
  ASSERT_EQ(grid.status, 0) << grid.err;
  EXPECT_THAT(grid.out, AllOf(HasSubstr("population=32 mutation=0.2"), HasSubstr("best")));
  EXPECT_EQ(runs_in("out"), 8);
  const Printed alone = program(search.substr(4) + " --population 32 --mutation 0.2 --seed 6 --json");
  EXPECT_THAT(read_file("out/results.csv"),
              AllOf(testing::StartsWith("\"population\",\"mutation\","), HasSubstr(alone["signature"])));
  EXPECT_THAT(read_file("out/report.html"),
              AllOf(HasSubstr("by evaluations"), HasSubstr("<polygon class=\"curve3\"")));

  const Printed more =
      program("compare --vary population=8,32 --vary mutation=0.01,0.2 --runs 3 --seed 5 -o out" + search);
  EXPECT_THAT(more.err, AllOf(HasSubstr("run 9 of 12"), Not(HasSubstr("run 8 of"))));
  EXPECT_THAT(program("compare --vary population=8 -o out" + search + " --elites 1").err,
              HasSubstr("choose another folder"));
}

TEST_F(Compare, ResumesRunsThatWereCutShortOrNeverBegan) {
  ASSERT_EQ(program("compare --vary population=8,32 --runs 2 -o out" + search).status, 0);
  const auto signature = [](const std::string& run) {
    return Printed{0, read_file("out/" + run + "/result.json"), ""}["signature"];
  };
  const std::pair before(signature("population=8/seed-2"), signature("population=32/seed-2"));
  std::filesystem::remove("out/population=8/seed-2/result.json");
  std::filesystem::remove_all("out/population=32/seed-2");
  std::filesystem::remove("out/results.csv");
  ASSERT_EQ(program("resume out").status, 0);
  EXPECT_EQ(std::pair(signature("population=8/seed-2"), signature("population=32/seed-2")), before);
  EXPECT_EQ(runs_in("out"), 4);
}

TEST_F(Compare, JigsawsAreRankedByAccuracyAndAWrongOneIsNoSuccess) {
  shuffle("photo.png -o puzzle.png --piece 16 --key key.json");
  const std::string solve = "jigsaw solve puzzle.png --key key.json --generations 3 --population 32 --device cpu";
  const Printed printed = program("compare --vary method=hynek,growth --runs 5 -o out -- " + solve);
  EXPECT_THAT(printed.out, AllOf(testing::ContainsRegex("hynek .* 0% .* \\*"),
                                 testing::ContainsRegex("growth .* 100% +100.0% .* best")));

  const Printed series = program(solve + " --method hynek --runs 2");
  EXPECT_EQ(series.status, 0);
  EXPECT_THAT(series.out, AllOf(HasSubstr("2 runs, of which 0 succeeded"), HasSubstr("accuracy")));
}

TEST_F(Compare, MisuseIsNamed) {
  for (const auto& [words, message] : std::vector<std::pair<std::string, std::string>>{
           {"--vary population" + search, "it needs an option and its values"},
           {"--vary population=8,,9" + search, "an empty value"},
           {"--vary population=8,8" + search, "'8' twice"},
           {"--vary seed=1,2" + search, "--seed is for 'compare' to set"},
           {"--vary population=8" + search + " --runs 3", "--runs is for 'compare' to set"},
           {"--vary populaton=8" + search, "did you mean --population?"},
           {"--vary method=none" + search, "method=none: "}}) {
    const Printed refused = program("compare -o out " + words);
    EXPECT_EQ(refused.status, 2) << words;
    EXPECT_THAT(refused.err, HasSubstr(message));
  }
  EXPECT_THAT(program("compare --vary population=8 -o ." + search).err, HasSubstr("a new or empty folder"));
}

}  // namespace
}  // namespace evo::test
