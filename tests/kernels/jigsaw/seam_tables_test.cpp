// The seam tables against the plain rules, entry by entry.
#include "kernels/jigsaw/seam_tables.h"

#include <algorithm>

#include "puzzles/common/errors.h"
#include "puzzles/jigsaw/rules.h"
#include "puzzles/jigsaw/sample.h"
#include "tests/support/devices.h"

namespace evo::jigsaw {
namespace {

struct Tables {
  Tables(Device& device, const Tiles& tiles) {
    SeamTables tables(device, borders_of(tiles));
    tables.visit_state(
        [&](std::string_view /*name*/, RawBuffer& buffer, Keep /*keep*/) { buffer.allocate(device); });
    while (!tables.build(0)) {
    }
    costs = tables.costs().read();
    candidates = tables.candidates().read();
    rivals = tables.rivals().read();
    seams = {tables.view().nothing, costs.data(), candidates.data()};
  }

  std::vector<std::uint16_t> costs;
  std::vector<Piece> candidates;
  std::vector<Piece> rivals;
  Seams seams;
};

void expect_plain_tables(Device& device, const Tiles& tiles) {
  const Tables tables(device, tiles);
  const Rules rules(tiles);
  const int count = tiles.grid.pieces();
  for (int piece = 0; piece < count; ++piece) {
    for (int side = 0; side < sides; ++side) {
      std::vector<std::uint32_t> costs;
      for (int other = 0; other < count; ++other) {
        if (other == piece) continue;
        costs.push_back(side < west ? rules.seam_cost(side, piece, other)
                                    : rules.seam_cost(side - 2, other, piece));
        ASSERT_EQ(tables.seams.cost(piece, side, other), costs.back()) << piece << " " << side << " " << other;
      }
      ASSERT_EQ(tables.seams.cost(piece, side, count), 0);
      std::ranges::sort(costs);
      for (int rank = 0; rank < Seams::shortlist; ++rank) {
        const std::uint32_t candidate = tables.seams.candidate(piece, side, rank);
        ASSERT_EQ(candidate == tables.seams.nothing, rank >= count - 1);
        ASSERT_EQ(tables.seams.cost(piece, side, candidate), rank < count - 1 ? costs[rank] : 0);
      }
    }
  }
}

EVO_SUITE_ON_EVERY_DEVICE(SeamTablesOn);

TEST_P(SeamTablesOn, MatchThePlainRulesAtAwkwardSizes) {
  expect_plain_tables(device(), cut(clouds({4, 2}, 1), {2, 2}, ""));
  expect_plain_tables(device(), cut(clouds({5, 21}, 2, 200), {5, 3}, ""));
  expect_plain_tables(device(), cut(clouds({32, 36}, 3), {4, 9}, ""));
  expect_plain_tables(device(), cut(clouds({91, 20}, 4, 30), {7, 4}, ""));
}

TEST_P(SeamTablesOn, MatchThePlainRulesOnFlatPieces) {
  Picture picture = Picture::blank({24, 12});
  picture.paste(clouds({7, 5}, 1), {3, 3});
  expect_plain_tables(device(), cut(picture, {4, 4}, ""));
}

TEST(Rules, TrustTrueRivalsAndCatchFalseOnes) {
  const Tiles tiles = cut(clouds({48, 40}, 5), {8, 8}, "");
  std::vector<Piece> rivals = Tables(*open_cpu(1), tiles).rivals;
  const Order order = random_order(30, 1);
  EXPECT_EQ(Rules(tiles, rivals).cost(order), Rules(tiles).cost(order));
  std::ranges::reverse(rivals);
  EXPECT_THROW(Rules(tiles, rivals), BrokenRule);
}

}  // namespace
}  // namespace evo::jigsaw
