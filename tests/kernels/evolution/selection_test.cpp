// Each way of picking parents against its exact distribution.
#include "kernels/evolution/selection.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

namespace evo {
namespace {

void expect_shares(GaOptions options, const std::vector<double>& weights, const std::uint64_t* wheel = nullptr) {
  constexpr int draws = 40'000;
  options.island_size = weights.size();
  Random random({.seed = 5});
  std::vector<int> picks(weights.size());
  for (int draw = 0; draw < draws; ++draw) ++picks.at(select_parent(options, wheel, random));
  const double total = std::reduce(weights.begin(), weights.end());
  for (std::size_t rank = 0; rank < weights.size(); ++rank) {
    const double expected = draws * weights[rank] / total;
    EXPECT_NEAR(picks[rank], expected, 4 * std::sqrt(expected)) << "rank " << rank;
  }
}

TEST(Selection, Uniform) { expect_shares({}, {1, 1, 1, 1, 1}); }

TEST(Selection, Tournament) {
  expect_shares({.selection = Selection::tournament, .tournament_size = 3}, {64 - 27, 27 - 8, 8 - 1, 1});
}

TEST(Selection, RankedRoulette) { expect_shares({.selection = Selection::ranked_roulette}, {5, 4, 3, 2, 1}); }

TEST(Selection, RouletteKeepsItsPrecisionOnLargeCosts) {
  const std::vector<Cost> costs{1'000'000'000, 1'500'000'000, 2'000'000'000, 2'000'000'000, 4'000'000'000};
  std::vector<std::uint64_t> wheel{12345};
  std::vector<double> weights;
  for (const Cost cost : costs) {
    wheel.push_back(wheel.back() + roulette_weight(cost, costs.front()));
    weights.push_back(1 / (1.0 + cost));
  }
  expect_shares({.selection = Selection::roulette}, weights, wheel.data());
}

}  // namespace
}  // namespace evo
