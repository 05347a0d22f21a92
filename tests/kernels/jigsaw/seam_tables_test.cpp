// The seam tables against the plain rules, entry by entry.
#include "kernels/jigsaw/seam_tables.h"

#include <algorithm>
#include <numeric>

#include "puzzles/common/errors.h"
#include "puzzles/jigsaw/measure.h"
#include "puzzles/jigsaw/rules.h"
#include "puzzles/jigsaw/sample.h"
#include "tests/support/devices.h"

namespace evo::jigsaw {
namespace {

struct Tables {
  Tables(Device& device, const Borders& borders, const Options& options) {
    SeamTables tables(device, borders, options);
    tables.build_alone();
    costs = tables.costs().read();
    candidates = tables.candidates().read();
    rivals = tables.rivals().read();
    weights = tables.weights();
    seams = tables.view();
    seams.costs = costs.data();
    seams.candidates = candidates.data();
  }

  std::vector<std::uint16_t> costs;
  std::vector<Pose> candidates;
  std::vector<Pose> rivals;
  std::vector<float> weights;
  Seams seams;
};

void expect_plain_tables(Device& device, const Borders& borders, const Options& options) {
  const Tables tables(device, borders, options);
  const Seams& seams = tables.seams;
  const Rules rules(borders, options, {}, tables.weights);
  for (int pose = 0; pose < static_cast<int>(seams.first_blank); ++pose) {
    for (int side = 0; side < sides; ++side) {
      std::vector<std::uint32_t> costs;
      for (int other = 0; other < static_cast<int>(seams.nothing); ++other) {
        if (seams.same_piece(pose, other)) continue;
        const std::uint32_t cost =
            side < west ? rules.seam_cost(side, pose, other) : rules.seam_cost(side - 2, other, pose);
        ASSERT_EQ(seams.tabled(pose, side, other), cost) << pose << " " << side << " " << other;
        if (other < static_cast<int>(seams.first_blank)) costs.push_back(cost);
      }
      ASSERT_EQ(seams.tabled(pose, side, seams.nothing), 0);
      std::ranges::sort(costs);
      for (int rank = 0; rank < Seams::shortlist; ++rank) {
        const std::uint32_t candidate = seams.candidate(pose, side, rank);
        ASSERT_EQ(candidate == seams.nothing, rank >= std::ssize(costs));
        ASSERT_EQ(seams.tabled(pose, side, candidate), rank < std::ssize(costs) ? costs[rank] : 0);
      }
    }
  }
}

void expect_plain_tables(Device& device, const Tiles& tiles, bool rotate = false,
                         Measure measure = Measure::sharp) {
  expect_plain_tables(device, borders_of(tiles, tiles.turning(rotate), measure), {tiles.grid});
}

EVO_SUITE_ON_EVERY_DEVICE(SeamTablesOn);

TEST_P(SeamTablesOn, MatchThePlainRulesWithMirrorsMarginsAndALastColumn) {
  const Tiles tiles = cut(clouds({15, 10}, 5, 30), {5, 5}, "");
  for (const bool rotate : {false, true}) {
    const Borders borders = borders_of(tiles, tiles.turning(rotate, true));
    Options options{.grid = tiles.grid, .forbidden = {seam_key(east, 2, any_pose)}};
    for (std::uint32_t side = 0; side < borders.poses * sides; ++side)
      options.margin_costs.push_back(hash(1, side) % 256);
    expect_plain_tables(device(), borders, options);
  }
}

// Sides of 27 places are longer than a window, and end within a group of rows.
TEST_P(SeamTablesOn, MatchThePlainRulesUnderALearnedMeasureWhoseWeightsAreTheCpus) {
  const Tiles tiles = cut(clouds({27, 81}, 5, 30), {9, 27}, "");
  const Borders borders = borders_of(tiles, tiles.turning(true), Measure::learned, {.gap = 1, .steps = 3});
  expect_plain_tables(device(), borders, {tiles.grid});
  const std::vector<float> weights = Tables(device(), borders, {tiles.grid}).weights;
  EXPECT_EQ(Elite::pack(weights),
            Elite::pack(Tables(*open_cpu(1, Backend::portable), borders, {tiles.grid}).weights));
  EXPECT_NE(weights, initial_weights());
}

TEST(LearnedMeasure, FindsMoreTrueNeighboursInNoiseOnceTrainedThanBeforeAndThanTheFormula) {
  const Tiles tiles = cut(clouds({240, 160}, 2, 60), {16, 16}, "");
  const auto right_first_choices = [&](Measure measure, int steps) {
    const Tables tables(*open_cpu(1), borders_of(tiles, {}, measure, {.steps = steps}), {tiles.grid});
    int right = 0;
    for (int piece = 0; piece < tiles.count(); ++piece)
      right += tables.rivals[2UL * (piece * sides + east)] == piece + 1 ? 1 : 0;
    return right;
  };
  const int trained = right_first_choices(Measure::learned, 150);
  EXPECT_GT(trained, right_first_choices(Measure::learned, 0) + 10);
  EXPECT_GT(trained, right_first_choices(Measure::sharp, 0) + 10);
}

TEST_P(SeamTablesOn, MatchThePlainRulesAtAwkwardSizes) {
  expect_plain_tables(device(), cut(clouds({4, 2}, 1), {2, 2}, ""));
  expect_plain_tables(device(), cut(clouds({5, 21}, 2, 200), {5, 3}, ""), true, Measure::heavy);
  expect_plain_tables(device(), cut(clouds({32, 36}, 3), {4, 9}, ""), false, Measure::lab);
  expect_plain_tables(device(), cut(clouds({91, 20}, 4, 30), {7, 4}, ""));
  expect_plain_tables(device(), cut(clouds({15, 15}, 5, 30), {5, 5}, ""), true);
}

TEST_P(SeamTablesOn, MatchThePlainRulesOnFlatPiecesWithTurnsAndHoles) {
  Picture picture = Picture::blank({24, 12});
  picture.paste(clouds({7, 5}, 1), {3, 3});
  Tiles tiles = cut(picture, {4, 4}, "");
  tiles.pieces.resize(15);
  expect_plain_tables(device(), tiles, true);
}

TEST_P(SeamTablesOn, ListsAreTheDenseOnesWhenEveryPieceIsLonglisted) {
  const Tiles tiles = cut(clouds({49, 35}, 4, 30), {7, 5}, "");
  const Tables dense(device(), borders_of(tiles), {tiles.grid});
  const Tables lists(device(), borders_of(tiles), {.grid = tiles.grid, .dense = false});
  EXPECT_EQ(lists.rivals, dense.rivals);
  EXPECT_EQ(lists.candidates, dense.candidates);
}

TEST_P(SeamTablesOn, SketchesSeldomLoseTheBestMatch) {
  const Tiles tiles = cut(clouds({160, 120}, 4), {8, 8}, "");
  const Tables dense(*open_cpu(1), borders_of(tiles), {tiles.grid});
  const Tables lists(device(), borders_of(tiles), {.grid = tiles.grid, .dense = false});
  int same = 0;
  for (std::size_t best = 0; best < dense.rivals.size(); best += 2) {
    same += lists.rivals[best] == dense.rivals[best];
  }
  EXPECT_GT(same, 0.97 * sides * tiles.count());
}

TEST_P(SeamTablesOn, BuddiesAreEachOthersBestMatch) {
  const Tiles tiles = cut(clouds({42, 30}, 4, 30), {6, 5}, "");
  const Borders borders = borders_of(tiles);
  const std::vector<Pose> rivals = Tables(*open_cpu(1), borders, {tiles.grid}).rivals;
  std::vector<std::uint32_t> all(std::size_t{sides} * tiles.count());
  std::iota(all.begin(), all.end(), 0);
  const std::vector<std::uint32_t> buddies = EVO_DISPATCH(find_buddies, device(), borders, all);
  for (const std::size_t side : all) {
    const std::size_t best = rivals[2 * side];
    const bool mutual = rivals[2 * (best * sides + opposite(side % sides))] == side / sides;
    EXPECT_EQ(buddies[side], mutual ? best : borders.poses) << side;
  }
}

TEST(Rules, TrustTrueRivalsAndCatchFalseOnes) {
  const Tiles tiles = cut(clouds({48, 40}, 5), {8, 8}, "");
  const Borders borders = borders_of(tiles);
  std::vector<Pose> rivals = Tables(*open_cpu(1), borders, {tiles.grid}).rivals;
  std::vector<Pose> cells(30);
  std::iota(cells.rbegin(), cells.rend(), 0);
  EXPECT_EQ(Rules(borders, {tiles.grid}, rivals).cost(cells), Rules(borders, {tiles.grid}).cost(cells));
  EXPECT_THROW((void)Rules(borders, {.grid = tiles.grid, .pins = {{0, 0, 0}}}).cost(cells), BrokenRule);
  cells[1] = cells[0];
  EXPECT_THROW((void)Rules(borders, {tiles.grid}).cost(cells), BrokenRule);
  std::ranges::reverse(rivals);
  EXPECT_THROW(Rules(borders, {tiles.grid}, rivals), BrokenRule);
}

}  // namespace
}  // namespace evo::jigsaw
