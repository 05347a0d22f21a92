// The report's arithmetic and wording, on made-up figures.
#include "bench/measure/findings.h"

#include <gmock/gmock.h>

namespace evo::bench {
namespace {

using testing::HasSubstr;
using testing::Not;

Findings made_up(const std::map<std::uint32_t, double>& gpu_rates, const char* gpu_name = "Card") {
  const auto cpu = [](int threads) { return DeviceInfo{Backend::avx2, "cpu", "<Chip>", "avx2", threads}; };
  return {.devices = {cpu(1), cpu(8), {Backend::cuda, "cuda:0", gpu_name, "sm_90", 132}},
          .workloads = {{.name = "queens",
                         .about = "a board",
                         .unit = "children",
                         .result = "cost 0",
                         .showings = {{{{16, 100}, {64, 100}}, {{8, 16}}},
                                      {{{16, 400}, {64, 800}, {256, 700}}, {{2, 16}}},
                                      {gpu_rates, {{0.5, 1024}}}}}}};
}

std::optional<std::uint32_t> overtakes_at(const std::map<std::uint32_t, double>& gpu_rates) {
  return overtaking_population(made_up(gpu_rates).workloads.front());
}

TEST(Findings, TheGpuOvertakesWhereItStaysAhead) {
  EXPECT_EQ(overtakes_at({{16, 500}, {64, 900}, {256, 900}}), 16U);
  EXPECT_EQ(overtakes_at({{16, 500}, {64, 600}, {256, 750}}), 256U);
  EXPECT_EQ(overtakes_at({{16, 10}, {64, 40}, {256, 160}, {1024, 750}, {4096, 801}}), 4096U);
  EXPECT_EQ(overtakes_at({{16, 500}, {64, 900}, {256, 600}}), std::nullopt);
}

TEST(Findings, SpeedUpsAreOfBestRatesAndOfEqualPopulations) {
  const std::string page = to_markdown(made_up({{16, 50}, {64, 200}, {256, 1400}, {1024, 4000}}), "plot.svg");
  EXPECT_THAT(page, HasSubstr("| queens | children | 100 | 800 | 4k | 40× | 5× | 256 |\n"));
  EXPECT_THAT(page, HasSubstr("| queens | cost 0 | 8 s (16) | 2 s (16) | 0.5 s (1,024) | 16× | 4× |\n"));
  EXPECT_THAT(page, HasSubstr("| 256 |  | 700 | 1.4k |  | 2× |\n"));
  EXPECT_THAT(page, HasSubstr("(plot.svg)"));
  EXPECT_THAT(page, Not(HasSubstr("<Chip>")));
}

TEST(Findings, ABusyMachineIsOwnedUpTo) {
  Findings findings = made_up({{16, 50}});
  EXPECT_THAT(to_markdown(findings, ""), Not(HasSubstr("busy")));
  findings.core_share = 0.5;
  EXPECT_THAT(to_markdown(findings, ""), HasSubstr("only 50% of a core"));
}

TEST(Findings, ASimulatorHasNoTimes) {
  const std::string page = to_markdown(made_up({{16, 12345}}, "a simulated card"), "plot.svg");
  EXPECT_THAT(page, HasSubstr("| queens | children | checked | checked | checked |\n"));
  EXPECT_THAT(page, HasSubstr("| queens | cost 0 | checked | checked | checked |\n"));
  for (const char* figure : {"12.3k", "×", "plot.svg"}) EXPECT_THAT(page, Not(HasSubstr(figure)));
}

TEST(Findings, ThePlotHasACurveForEachDevice) {
  const std::string plot = to_plot(made_up({{16, 50}, {1024, 4000}}));
  for (const char* part : {"<polyline class=\"curve2\"", ">GPU<", ">8 threads<", ">10k<"})
    EXPECT_THAT(plot, HasSubstr(part));
}

}  // namespace
}  // namespace evo::bench
