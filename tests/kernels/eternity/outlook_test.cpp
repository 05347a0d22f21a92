// The model that prices pieces.
#include "kernels/eternity/outlook.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "kernels/eternity/openings.h"
#include "puzzles/eternity/generate.h"

namespace evo::eternity {
namespace {

TEST(Outlook, LetsMismatchesCheapenTowardsTheEnd) {
  const Instance instance = generate(16, 16, 1).instance;
  const Route route(instance, 0);
  Outlook outlook(instance, route, 0, 1);
  EXPECT_EQ(outlook.expiry(), 16);
  const int early = outlook.tariff().break_price;
  outlook.revise(224, std::vector(256, 32 / 256.F));
  EXPECT_EQ(outlook.expiry(), 256);
  EXPECT_GT(early, 4 * outlook.tariff().break_price);
}

TEST(Outlook, ExpectsLessUnderASchedule) {
  const Instance instance = generate(16, 16, 1).instance;
  const Route route(instance, 0);
  EXPECT_LT(Outlook(instance, route, 240, 1).worth(), Outlook(instance, route, 0, 1).worth());
}

TEST(Outlook, StaysFiniteOnOddBoards) {
  for (const auto& [width, height] : {std::pair{3, 3}, {32, 3}, {3, 32}, {32, 32}}) {
    const Instance instance = generate(width, height, 1).instance;
    const Route route(instance, 0);
    const Outlook outlook(instance, route, 0, 1);
    EXPECT_TRUE(std::isfinite(outlook.worth())) << width << "x" << height;
    EXPECT_EQ(std::ranges::min(outlook.tariff().weights), 0) << width << "x" << height;
  }
}

// With no mismatch allowed, a population dies where its leftover pieces no longer fit together.
TEST(Outlook, TakesAPopulationDeeperThanChanceDoes) {
  const Instance instance = generate(16, 16, 1).instance;
  const Route route(instance, 0);
  const auto cpu = open_cpu(1);
  OpeningPlan plan{.widths = std::vector(254, 2000U), .breaks = std::vector(256, 0), .noise = 1, .key = 1};
  Openings::Room room;
  room.fit(plan.widths);
  Openings openings(*cpu, instance, route.lines, room);
  openings.visit_state(
      [&](std::string_view /*name*/, RawBuffer& buffer, Keep /*keep*/) { buffer.allocate(*cpu); });
  const auto depth_reached = [&] {
    openings.begin(route, plan);
    while (openings.extend()) {
    }
    return openings.positions().depth;
  };
  const int by_chance = depth_reached();
  plan.outlook.emplace(instance, route, 200, 1);
  plan.noise = 0;
  EXPECT_GT(depth_reached(), by_chance + 8);
}

}  // namespace
}  // namespace evo::eternity
