// Options, from the command line and from files.
#include <gmock/gmock.h>

#include <sstream>

#include "host/commands/values.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/files.h"
#include "tests/host/support/process.h"
#include "tests/support/scratch_folder.h"

namespace evo::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Options = InScratchFolder;
using Cases = std::vector<std::pair<std::string, std::string>>;

Printed with_config(const std::string& text, const std::string& more = "") {
  write_file("a.conf", text);
  return run("queens 40 --device cpu --config a.conf " + more);
}

TEST(Values, Counts) {
  for (const char* text :
       {"2500000", "2,500,000", "2_500_000", "2 500 000", "2.5e6", "2.5M", "2500k", "2500000.0"}) {
    EXPECT_EQ(read_count(text, 1, 2'500'000), 2'500'000U) << text;
  }
  EXPECT_EQ(read_count("18446744073709551615", 0, UINT64_MAX), UINT64_MAX);
  for (const char* text : {"", "-1", "1.5", "2,5", "1.000", "0x10", "k", "nan", "18446744073709551616"}) {
    EXPECT_THROW(read_count(text, 0, UINT64_MAX), InputError) << text;
  }
}

TEST(Values, Times) {
  for (const char* text : {"5400", "5400s", "90m", "90 min", "1.5h", "1.5 Hours", "1h30m", "1h 30m", "1:30:00"}) {
    EXPECT_EQ(read_seconds(text), 5400) << text;
  }
  EXPECT_EQ(read_seconds("250ms"), 0.25);
  for (const char* text : {"", "h", "-1s", "1h30", "1:30", "5 parsecs", "1,5h", "inf", "1e300"}) {
    EXPECT_THROW(read_seconds(text), InputError) << text;
  }
}

TEST(Values, NumbersAndSizes) {
  EXPECT_EQ(read_number("-1,250.5"), -1250.5);
  for (const char* text : {"0,250", "-0,250", "1,5", "nan"}) EXPECT_THROW(read_number(text), InputError) << text;
  for (const char* text : {"16x12", "16X12", "16 × 12"}) {
    EXPECT_EQ(std::pair(read_extent(text, 16).width, read_extent(text, 16).height), std::pair(16U, 12U)) << text;
  }
  EXPECT_EQ(read_extent("7", 16).height, 7U);
  for (const char* text : {"", "x", "0", "4x", "17x1", "2x2x2"})
    EXPECT_THROW(read_extent(text, 16), InputError) << text;
}

TEST_F(Options, ReachTheSettings) {
  const Printed result =
      run("queens 40 --device CPU --seed 1 --seed=2 --population 60 --islands 3 --selection Tournament "
          "--elites 5 --generations 3 --evaluations 1k --time 1h --target 1 --patience 9 --gentle --json");
  EXPECT_EQ(result.status, 1);
  for (const auto& [name, value] : Cases{{"seed", "2"},
                                         {"population", "60"},
                                         {"islands", "3"},
                                         {"selection", "tournament"},
                                         {"elites", "5"},
                                         {"generations", "3"},
                                         {"evaluations", "1000"},
                                         {"time", "3600"},
                                         {"target", "1"},
                                         {"patience", "9"}}) {
    EXPECT_EQ(result["settings/" + name], value);
  }
}

TEST_F(Options, TheSeedIsDrawnAndPrinted) {
  const std::string command = "queens 40 --device cpu --generations 1 --json";
  const Printed first = run(command);
  EXPECT_THAT(first.err, HasSubstr("seed " + first["seed"]));
  EXPECT_NE(run(command)["seed"], first["seed"]);
}

TEST_F(Options, MisuseIsNamed) {
  for (const auto& [arguments, message] :
       Cases{{"queens", "SIZE is required"},
             {"quens 8", "there is no command 'quens'; did you mean queens?"},
             {"queens 8 9", "'9' is one argument too many"},
             {"queens 8 --populaton 9", "there is no option --populaton; did you mean --population?"},
             {"queens 8 --seed", "--seed"},
             {"queens 8 --threads 0", "--threads: '0' is not a whole number from 1 to 1024"},
             {"queens 8 --time soon", "--time: 'soon' is not a time"},
             {"queens 8 --device cuda:x", "--device: 'cuda:x' is not a device"},
             {"queens 8 --method best", "--method: 'best' is not one of ga"},
             {"queens 8 --duplicates drop", "--duplicates: 'drop' is not one of last, keep"},
             {"queens 8 --config gone", "cannot read gone"},
             {"resume gone", "gone is not a run directory: it does not exist"},
             {"resume gone --seed 1", "there is no option --seed"}}) {
    const Printed result = run(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_EQ(result.out, "") << arguments;
    EXPECT_THAT(result.err, StartsWith("evopuzzle: " + message));
  }
}

TEST_F(Options, EveryCommandOfTheProgramHasAnExample) {
  std::vector<std::string> commands{""};
  for (std::size_t next = 0; next < commands.size(); ++next) {
    const std::string command = commands[next];
    const Printed help = Process(command + "--help", "", EVO_PROGRAM).finish();
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Usage: evopuzzle " + command));
    EXPECT_THAT(help.out, testing::ContainsRegex("Examples:\n.*  evopuzzle " + command));

    std::istringstream listed(help.out.substr(std::min(help.out.find("Commands:\n"), help.out.size())));
    for (std::string line; std::getline(listed, line) && !line.empty();) {
      if (line.find_first_not_of(' ') == 2) commands.push_back(command + line.substr(2, line.find(' ', 2) - 1));
    }
  }
  EXPECT_THAT(commands, testing::IsSupersetOf({"resume ", "status ", "report ", "devices ", "selftest "}));
  EXPECT_THAT(run("--version").out, testing::MatchesRegex("evopuzzle [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Options, ANewUsersGuessesAreAnswered) {
  EXPECT_EQ(run("help queens").out, run("queens --help").out);
  EXPECT_THAT(Process("rate x", "", EVO_PROGRAM).finish().err,
              HasSubstr("'rate' comes after a puzzle's name: sudoku, frame"));
}

TEST_F(Options, HelpIsWrapped) {
  std::istringstream help(Process("eternity solve --help", "", EVO_PROGRAM).finish().out);
  std::size_t longest = 0;
  for (std::string line; std::getline(help, line);) longest = std::max(longest, line.size());
  EXPECT_GT(longest, 90U);
  EXPECT_LE(longest, 100U);
}

TEST_F(Options, AFileMaySpellThemManyWays) {
  for (const char* text :
       {"seed = 7\ngenerations = 2\nmigrate-every = 1000\njson = true\n",
        "\uFEFF# night\r\n--seed 7\r\n--generations=2 # few\r\n--migrate-every 1k\r\n--json",
        "[run]\nSeed: 7\nGENERATIONS\t2\nmigrate_every: '1000'\njson: yes\nquiet: no\n",
        "My settings,\noption,value\nseed,7\n,\n\"generations\",\"2\"\nmigrate-every,\"1,000\"\njson,TRUE,\n",
        R"({"seed": 7, "generations": 2, "migrate-every": 1000, "json": true, "time": null})"}) {
    const Printed result = with_config(text);
    EXPECT_EQ(result["seed"] + " " + result["generations"] + " " + result["settings/migrate-every"], "7 2 1000")
        << text;
  }
}

TEST_F(Options, TheCommandLineOverridesAFile) {
  EXPECT_EQ(with_config("seed 7\ngenerations 2\noutput my board.txt", "--seed 8 --json")["seed"], "8");
  EXPECT_TRUE(std::filesystem::exists("my board.txt"));
}

TEST_F(Options, AResultRepeatsItsRun) {
  const Printed first = run("queens 40 --device cpu --generations 5 --islands 2 --selection roulette --json");
  EXPECT_EQ(with_config(first.out, "--json")["signature"], first["signature"]);
}

TEST_F(Options, AFaultInAFileIsPlaced) {
  for (const auto& [text, message] :
       Cases{{"popluation 50",
              "a.conf, line 1: this command has no option 'popluation'; did you mean 'population'?"},
             {"seed 1\n\ncolour red", "a.conf, line 3: this command has no option 'colour'"},
             {"colour = red\nseed 1", "a.conf, line 1: this command has no option 'colour'"},
             {"seed 1\nseed 2", "a.conf, line 2: 'seed' is given twice"},
             {"seed =", "a.conf, line 1: seed: it needs a value"},
             {"seed = 1 2", "a.conf, line 1: seed: '1 2' is not a whole number"},
             {"json = maybe", "a.conf, line 1: json: 'maybe' is neither true nor false"},
             {"option,value\nsize,7\nseed,1", "a.conf, line 2: this command has no option 'size'"},
             {"", "a.conf has no options"},
             {"Dear reader", "a.conf has no options"},
             {"{\n\"seed\": }", "a.conf: line 2: this is not JSON"},
             {R"({"seed": [1]})", "a.conf: 'seed' must have a single value"}}) {
    const Printed result = with_config(text);
    EXPECT_EQ(result.status, 2) << text;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace evo::test
