// The forecast, on rounds that are drawn at random from curves which it is not told.
#include "kernels/eternity/forecast.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace evo::eternity {
namespace {

TEST(Forecast, NeedsEvidenceAndPromisesNothingBelowTheFloorOrWithoutTime) {
  RoundLog log{};
  log.add(4096, 100, 18);
  EXPECT_TRUE(log.chances({{1e6, 1}}, 0, 18).empty());
  log.add(12288, 18, 17);
  EXPECT_EQ(log.chances({}, 0, 17), (std::map<Cost, double>{{16, 0}, {17, 1}}));
  const std::map<Cost, double> chances = log.chances({{1e6, 10}}, 16, 17);
  EXPECT_GT(chances.at(16), 0.9);
  EXPECT_EQ(chances.at(15), 0);
}

TEST(Forecast, FallsAsRoundsKeepFindingNothing) {
  RoundLog log{};
  log.add(1e5, 100, 16);
  log.add(1e5, 16, 16);
  const double at_first = log.chances({{1e5, 20}}, 0, 16).at(15);
  for (int round = 0; round < 500; ++round) log.add(1e5, 16, 16);
  EXPECT_LT(log.chances({{1e5, 20}}, 0, 16).at(15), at_first / 4);
}

TEST(Forecast, WhatItCallsLikelyOrUnlikelyComesAboutThatOften) {
  std::mt19937 engine(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat
  std::normal_distribution noise;
  std::array<std::array<double, 3>, 2>
      sums{};  // for chances below a half and above: cases, promised, and come true
  for (int run = 0; run < 300; ++run) {
    const double level = 36 + 3 * noise(engine);
    const auto round = [&](double effort) {
      const double mean = level * std::pow(std::log(effort), -0.34);
      return static_cast<Cost>(std::lround(mean + 0.13 * std::sqrt(mean) * noise(engine)));
    };
    RoundLog log{};
    Cost best = 100;
    for (const double effort : {4e3, 1e4, 4e4, 1e5}) {
      const Cost cost = round(effort);
      log.add(effort, best, cost);
      best = std::min(best, cost);
    }
    const Cost last = std::min({best, round(3e5), round(6e5), round(12e5)});
    for (const auto& [cost, chance] : log.chances({{3e5, 1}, {6e5, 1}, {12e5, 1}}, 0, best)) {
      if (chance < 0.05 || chance > 0.95) continue;
      auto& [cases, promised, come_true] = sums[chance > 0.5 ? 1 : 0];
      cases += 1;
      promised += chance;
      come_true += last <= cost ? 1 : 0;
    }
  }
  for (const auto& [cases, promised, come_true] : sums) {
    EXPECT_GT(cases, 100);
    EXPECT_NEAR(come_true / cases, promised / cases, 0.1);
  }
}

}  // namespace
}  // namespace evo::eternity
