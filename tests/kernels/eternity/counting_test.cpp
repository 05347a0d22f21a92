// Counts and proofs against a plain enumeration.
#include "kernels/eternity/counting.h"

#include "kernels/eternity/rounds.h"
#include "tests/kernels/eternity/small_boards.h"
#include "tests/support/devices.h"

namespace evo::eternity {
namespace {

Count counted_on(Device& device, const Instance& instance, const CountOptions& options) {
  const auto search = make_counter(device, instance, options);
  search->allocate();
  search->run_until({});
  return Count::of(search->best(0), instance.cells());
}

void expect_plain_count(Device& device, const Instance& instance, std::uint32_t population) {
  SCOPED_TRACE(testing::Message() << instance.width << "x" << instance.height << ", framed " << instance.framed
                                  << ", turnable " << instance.turnable);
  const std::vector<Board> all = plain_boards(instance, 0);
  const std::size_t copies =
      count_placed(instance.clues) != 0 ? 1 : turned_copies(instance, instance.clues).size();
  const Count count = counted_on(device, instance, {.seed = 1, .population = population});
  EXPECT_TRUE(count.is_complete());
  EXPECT_GT(all.size(), 0);
  EXPECT_EQ(count.totals.solutions * copies, all.size());
  EXPECT_EQ(std::set(count.listed.begin(), count.listed.end()).size(), count.totals.solutions);
  for (const Board& board : count.listed) ASSERT_EQ(cost_of(instance, board), 0);
}

EVO_SUITE_ON_EVERY_DEVICE(CountOn);

TEST_P(CountOn, AgreesWithAPlainEnumeration) {
  for (const auto& [width, height] : {std::pair{2, 2}, {2, 5}, {3, 3}, {4, 3}, {4, 4}, {3, 5}, {5, 4}, {5, 5}})
    expect_plain_count(device(), generate(width, height, 3).instance, 64);
  expect_plain_count(device(), generate(4, 4, 1, {1, 5}).instance, 1 << 12);

  Generated clued = generate(5, 5, 2);
  for (const int cell : {3, 12}) clued.instance.clues[cell] = clued.solution[cell];
  expect_plain_count(device(), clued.instance, 16);
}

TEST_P(CountOn, AgreesWithNoFrameOrNoTurns) {
  for (const auto& [width, height] : {std::pair{3, 3}, {2, 4}}) {
    expect_plain_count(device(), small_board(width, height, 1, {2, 7}, false, true), 64);
    expect_plain_count(device(), small_board(width, height + 1, 1, {2, 3}, false, false), 64);
    expect_plain_count(device(), small_board(width + 2, height + 1, 1, {2, 2}, true, false), 64);
  }
}

TEST(Count, GoesOnPastTheLengthOfItsList) {
  const Instance instance = generate(4, 4, 1, {1, 1}).instance;
  const Count count = counted_on(*open_cpu(2), instance, {});
  EXPECT_EQ(count.totals.solutions, 6 * 40320 * 24) << "3! corners, 8! edges and 4! inner pieces";
  EXPECT_EQ(count.listed.size(), Count::most_listed(16));
}

// Exchanging two sides leaves every colour even, and seldom leaves a perfect board.
TEST(RoundSearch, StopsOnlyAtTheTrueOptimumOfASmallBoard) {
  int imperfect = 0;
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    const bool framed = seed % 2 == 0, turnable = seed % 4 < 2;
    Instance instance = small_board(framed ? 4 : 2, 3, seed, {3, 9}, framed, turnable);
    const auto inner_side = [&](int piece) -> Colour& {
      return *std::ranges::max_element(instance.pieces[piece]);
    };
    std::swap(inner_side(0), inner_side(instance.cells() - 1));
    if (seed >= 12) ++inner_side(1);
    Cost least = 0;
    while (plain_boards(instance, static_cast<int>(least)).empty()) ++least;
    imperfect += least != 0 ? 1 : 0;

    const auto cpu = open_cpu(1);
    const auto search = make_round_search(*cpu, instance, {.seed = seed, .population = 4096});
    search->allocate();
    search->run_until({.generations = 20, .goal = 1});
    EXPECT_EQ(search->summary().best, least) << "seed " << seed;
    EXPECT_EQ(search->is_exhausted(), least != 0) << "seed " << seed;
  }
  EXPECT_GT(imperfect, 8);
}

TEST(RoundSearch, TakesLargeBoardsWithNoFrameOrNoTurnsOrSixtyThreeColours) {
  const auto cpu = open_cpu(2);
  for (const Instance& instance :
       {small_board(10, 9, 1, {2, 12}, false, true), small_board(10, 9, 1, {2, 7}, false, false),
        small_board(12, 9, 1, {2, 6}, true, false), generate(32, 32, 1, {12, 51}).instance}) {
    const auto search = make_round_search(*cpu, instance, {.population = 128});
    search->allocate();
    search->run_until({.generations = 2, .goal = 1});
    EXPECT_EQ(search->summary().best, cost_of(instance, search->best(0).genes<Placement>()));
    EXPECT_LT(search->summary().best, instance.inner_edges() / 5);
  }
}

TEST(RoundSearch, SolvesAnEasyBoardWithinAMillionPlacementsOnMostSeeds) {
  const Instance instance = generate(16, 16, 1, {2, 4}).instance;
  const auto cpu = open_cpu(1);
  int quick = 0;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const auto search = make_round_search(*cpu, instance, {.seed = seed});
    search->allocate();
    search->run_until({.generations = 1});
    quick += search->summary().best == 0 && search->summary().evaluations < 1'000'000 ? 1 : 0;
  }
  EXPECT_GE(quick, 3);
}

}  // namespace
}  // namespace evo::eternity
