// What people read of a run: its progress, history, status and report.
#include <gmock/gmock.h>

#include "host/report/chart.h"
#include "host/report/html.h"
#include "host/report/progress.h"
#include "host/report/status.h"
#include "host/store/history.h"
#include "host/store/run_writer.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/wording.h"
#include "tests/host/support/countdown.h"
#include "tests/support/failures.h"
#include "tests/support/scratch_folder.h"

namespace evo::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Reading = InScratchFolder;

Printed status_of(const char* directory, bool json = false) {
  return capture([&] {
    print_status({.run_dir = directory, .json = json});
    return ExitStatus::done;
  });
}

std::string page_of(const char* directory) {
  return report_page(RunDirectory(directory), {&Countdown::description()});
}

TEST(Wording, RoundsIntoTheNextUnit) {
  for (const auto& [seconds, text] : std::vector<std::pair<double, std::string>>{{0.0042, "0.004s"},
                                                                                 {0.314, "0.31s"},
                                                                                 {9.96, "10s"},
                                                                                 {59.6, "1m00s"},
                                                                                 {3599.7, "1h00m"},
                                                                                 {200'000, "2d07h"}}) {
    EXPECT_EQ(readable_seconds(seconds), text);
  }
  EXPECT_EQ(readable_amount(999.6), "1k");
  EXPECT_EQ(readable_amount(1'234'567), "1.23M");
  EXPECT_EQ(readable_score(4'000'000'001), "4000000001");
}

TEST(Progress, ShowsThePaceOfThisSitting) {
  const Standing start{.summary = {.generations = 1000, .evaluations = 1'000'000}, .seconds = 100};
  const Standing now{.summary = {.generations = 1204, .evaluations = 1'050'000}, .seconds = 125};
  EXPECT_EQ(progress_line({}, 12, start, now, 18), "cost 12  generation 1,204  2k evals/s  2m05s, 18s left");
  EXPECT_EQ(progress_line({}, no_cost, {}, {.seconds = 3}, {}), "no result yet  generation 0  3s");
}

TEST(Progress, ANightFillsFewLinesOfALog) {
  ProgressPace pace(false);
  int lines = 0;
  for (int second = 0; second < 8 * 3600; ++second) lines += pace.due(second) ? 1 : 0;
  EXPECT_EQ(lines, 103);
}

TEST_F(Reading, TheBestThatAWriterGivesIsOnTheDisk) {
  Countdown puzzle;
  const std::unique_ptr<Device> cpu = open_cpu(1);
  const Plan plan = make_plan(puzzle, {.seed = 0}, *cpu);
  const std::unique_ptr<Search> search = puzzle.make_search(*cpu, plan.settings);
  search->allocate();
  RunWriter keeper(RunDirectory::create("run", plan, puzzle), puzzle, *search);
  for (int generation = 1; generation <= 20; ++generation) {
    search->advance({});
    keeper.keep_up({.summary = search->summary()}, {});
    EXPECT_EQ(keeper.best_cost(), RunDirectory("run").best().value().elite.cost);
  }
  EXPECT_GE(puzzle.results_checked, 1);
}

TEST_F(Reading, AHistoryOfANightOfFastGenerationsIsSmall) {
  History history({});
  history.keep_in("history.csv");
  Standing standing{.summary = {.best_so_far = 4'000'000'000}};
  while (standing.seconds < 12 * 3600) {
    constexpr std::uint64_t generations_a_slice = 50'000;
    const std::uint64_t step =
        std::min(generations_between_rows(standing.summary.generations), generations_a_slice);
    standing.summary.generations += step;
    --standing.summary.best_so_far;
    standing.seconds += 1e-6 * static_cast<double>(step);
    history.note(standing);
  }
  EXPECT_LT(std::filesystem::file_size("history.csv"), 40'000U);
  EXPECT_GT(read_history("history.csv").back().seconds, 11.8 * 3600);
}

TEST_F(Reading, AHistoryIsRecalledAsFarAsItsCheckpoint) {
  write_file("history.csv",
             "generation,evaluations,seconds,best,mean\n0,0,0.5,9,\n1,10,1.0,8,8.5\n2,20,2.0,7,7.5\n3,30,2.5,6,6");
  EXPECT_EQ(read_history("history.csv").size(), 3U);
  History history({});
  history.recall("history.csv", {.seconds = 1.5});
  history.keep_in("history.csv");
  EXPECT_EQ(read_file("history.csv"),
            "generation,evaluations,seconds,best,mean\n0,0,0.500000,9,\n1,10,1.000000,8,8.5\n");
}

TEST_F(Reading, StatusShowsARunOrASeries) {
  solved(Countdown(), {.input = "in.txt", .runs = 2, .run_dir = "series"});
  EXPECT_THAT(status_of("series").out, AllOf(HasSubstr("2 of 2 runs begun"), HasSubstr("1     finished  4 ")));
  EXPECT_THAT(status_of("series/seed-1").out,
              AllOf(HasSubstr("countdown, in.txt"), HasSubstr("(stop: generations)"),
                    HasSubstr("points 4, in generation 7"), HasSubstr("--seed 1")));
  const Printed json = status_of("series/seed-0", true);
  EXPECT_EQ(json["state"] + " " + json["score"] + " " + json["evaluations"], "finished 3.5 70");
  EXPECT_THAT(status_of(".").out, HasSubstr("series"));
  std::filesystem::create_directory("empty");
  EXPECT_EQ(status_of("empty").err, "evopuzzle: empty is not a run directory: it has no settings.json\n");
  EXPECT_THAT(page_of("series"), AllOf(HasSubstr("Median and quartiles, by time"), HasSubstr("<polygon"),
                                       HasSubstr("<td>1</td><td>finished</td>")));
}

TEST_F(Reading, AReportIsWholeAndUsersTextStaysText) {
  solved(Countdown(), {.input = "<script>&\"", .run_dir = "<b>"});
  const std::string page = page_of("<b>");
  EXPECT_THAT(page, AllOf(Not(HasSubstr("<script")), Not(HasSubstr("<b>")), Not(HasSubstr("http:")),
                          Not(HasSubstr("nan"))));
  for (const char* part :
       {"&#60;script&#62;&#38;&#34;", "data:image/png;base64,//4gcGljdHVyZQ==", "<pre>&#60;993&#62;",
        "points (higher is better)", ">mean<", "evaluations a second", "<th>rate</th><td>0.1</td>"}) {
    EXPECT_THAT(page, HasSubstr(part));
  }
}

TEST_F(Reading, ARunWithNoResultHasAReportToo) {
  Countdown puzzle;
  puzzle.stalls_at = 1;
  solved(puzzle, {.budget = {.seconds = 1e-3}, .run_dir = "run"});
  EXPECT_THAT(page_of("run"), HasSubstr("<h2>Fitness</h2>\n<p>Nothing yet."));
}

TEST_F(Reading, AReportShowsNoUncheckedResult) {
  solved(Countdown(), {.run_dir = "run"});
  RunDirectory::claim("run").write(BestRecord{{1, Elite::pack(std::vector<Cost>{2}), {std::byte{0xAB}}}});
  EXPECT_THAT(message_of<InputError>([] { page_of("run"); }), HasSubstr("its cost is 2, not 1"));
}

TEST(Chart, PutsPointsWhereItsTicksSay) {
  const std::string svg = to_svg({"x", "y", {{"only", {{1, 0}, {10, 30}, {100, 60}}}}, true});
  EXPECT_THAT(svg, HasSubstr(R"(points="72.0,256.0 404.0,145.0 736.0,34.0 ")"));
  EXPECT_THAT(svg, AllOf(HasSubstr(R"(x="404.0" y="274.0">10<)"), HasSubstr(R"(y="149.0">30<)")));
}

TEST(Chart, DrawsOnePointOrAFlatLine) {
  for (const double y : {0.0, -3.0, 4e9}) {
    EXPECT_THAT(to_svg({"x", "y", {{"only", {{5, y}}}}}),
                AllOf(HasSubstr("<circle"), Not(HasSubstr("nan")), Not(HasSubstr("inf"))));
  }
}

}  // namespace
}  // namespace evo::test
