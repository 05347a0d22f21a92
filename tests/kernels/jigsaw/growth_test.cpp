// The jigsaw's search: legal children, honest costs, and the same bits everywhere.
#include <set>

#include "puzzles/jigsaw/key.h"
#include "puzzles/jigsaw/rules.h"
#include "puzzles/jigsaw/sample.h"
#include "tests/support/devices.h"

namespace evo::jigsaw {
namespace {

Shuffled puzzle(Grid grid, int piece, int grain) {
  return shuffle(cut(clouds({grid.columns * piece, grid.rows * piece}, 7, grain), {piece, piece}, ""), 3);
}

std::unique_ptr<GaSearch> evolved(Device& device, const Tiles& tiles, const Options& options, int generations) {
  auto search = EVO_DISPATCH(make_search, device, borders_of(tiles), options);
  search->allocate();
  search->run_until({.generations = static_cast<std::uint64_t>(generations)});
  return search;
}

Order without_margins(const Elite& parent, Grid grid) {
  Order order = parent.genes<Piece>();
  std::erase(order, grid.pieces());
  return order;
}

EVO_SUITE_ON_EVERY_DEVICE(GrowthOn);

TEST_P(GrowthOn, ChildrenAreLegalHonestAndThePlainCpus) {
  const auto plain = open_cpu(1, Backend::portable);
  for (const Grid grid : {Grid{2, 1}, {1, 7}, {33, 1}, {2, 2}, {3, 11}, {13, 5}}) {
    for (const int grain : {4, 200}) {
      const Tiles tiles = puzzle(grid, 4, grain).tiles;
      const Options options{.ga = {.seed = 9, .island_size = 6, .elites = 0}, .mutation = 0.1};
      const auto search = evolved(device(), tiles, options, 4);
      const Rules rules(tiles);
      for (const Elite& parent : search->parents(0)) {
        EXPECT_EQ(parent.cost, rules.cost(without_margins(parent, grid))) << grid.columns << "x" << grid.rows;
      }
      EXPECT_EQ(search->summary().signature, evolved(*plain, tiles, options, 4)->summary().signature);
    }
  }
}

TEST_P(GrowthOn, SignatureIsPinned) {
  const auto search = evolved(device(), puzzle({12, 9}, 5, 40).tiles, {.ga = {.seed = 1, .island_size = 12}}, 5);
  EXPECT_EQ(search->summary().signature, 9474133156901310198U);
}

// Most shortlists run out here, so pieces are placed by a scan of all that are free.
TEST_P(GrowthOn, AFlatPictureIsStillFilled) {
  const Tiles tiles = cut(Picture::blank({40, 24}), {4, 4}, "");
  const Elite best = evolved(device(), tiles, {.ga = {.island_size = 4}}, 2)->best(0);
  EXPECT_EQ(Rules(tiles).cost(best.genes<Piece>()), best.cost);
}

TEST(Growth, ALoneParentBreedsTrueUnlessItMutates) {
  const auto cpu = open_cpu(1);
  const Tiles tiles = puzzle({9, 8}, 4, 200).tiles;
  const auto lineage = [&](double mutation) {
    std::set<std::vector<std::byte>> genomes;
    for (int generations = 1; generations <= 5; ++generations) {
      const Options options{.ga = {.island_size = 1, .elites = 0}, .mutation = mutation};
      genomes.insert(evolved(*cpu, tiles, options, generations)->parents(0).front().genome);
    }
    return genomes.size();
  };
  EXPECT_EQ(lineage(0), 1);
  EXPECT_EQ(lineage(0.5), 5);
}

TEST(Growth, EvolutionSolvesWhatTheFirstGenerationCannot) {
  const auto cpu = open_cpu(2);
  const Shuffled noisy = puzzle({20, 15}, 8, 14);
  const auto neighbours = [&](int generations) {
    const Elite best = evolved(*cpu, noisy.tiles, {.ga = {.island_size = 128}}, generations)->best(0);
    return accuracy_by_index(noisy.key, best.genes<Piece>()).neighbour;
  };
  EXPECT_LT(neighbours(1), 0.9);
  EXPECT_GT(neighbours(40), 0.99);
}

}  // namespace
}  // namespace evo::jigsaw
