// The generic GA, on N queens.
#include <algorithm>
#include <set>

#include "kernels/device/error.h"
#include "tests/support/devices.h"
#include "tests/support/queens/queens.h"

namespace evo {
namespace {

std::unique_ptr<GaSearch> started(Device& device, const GaOptions& options, int size = 20) {
  auto search = EVO_DISPATCH(queens::make_search, device, size, options);
  search->allocate();
  return search;
}

std::vector<std::uint64_t> signatures(Device& device, const GaOptions& options, std::uint64_t generations = 5) {
  const auto search = started(device, options);
  search->run_until({.generations = generations});
  std::vector<std::uint64_t> all;
  for (const Summary& summary : search->summaries()) all.push_back(summary.signature);
  return all;
}

std::set<std::vector<std::byte>> distinct(std::span<const Elite> elites) {
  std::set<std::vector<std::byte>> genomes;
  for (const Elite& elite : elites) genomes.insert(elite.genome);
  return genomes;
}

const std::vector<GaOptions> policies{
    {.seed = 1, .island_size = 7},
    {.seed = 2, .instances = 3, .island_size = 33, .selection = Selection::tournament, .elites = 2},
    {.seed = 3, .islands = 3, .island_size = 9, .selection = Selection::roulette, .migrate_every = 2},
    {.seed = 4,
     .instances = 2,
     .islands = 2,
     .island_size = 5,
     .selection = Selection::ranked_roulette,
     .elites = 0,
     .duplicates_last = false,
     .migrants = 9,
     .migrate_every = 1},
};

EVO_SUITE_ON_EVERY_DEVICE(GaOn);

TEST_P(GaOn, BothSchedulesGiveThePlainCpusState) {
  const auto plain = open_cpu(1, Backend::portable);
  for (GaOptions options : policies) {
    options.schedule = Schedule::phases;
    const auto expected = signatures(*plain, options);
    EXPECT_EQ(signatures(device(), options), expected) << options.seed;
    options.schedule = Schedule::resident;
    EXPECT_EQ(signatures(device(), options), expected) << options.seed;
  }
}

TEST_P(GaOn, SignatureIsPinned) { EXPECT_EQ(signatures(device(), policies[2]).front(), 5336797744817954176U); }

TEST_P(GaOn, EachInstanceStopsByItself) {
  for (const Schedule schedule : {Schedule::phases, Schedule::resident}) {
    const auto search = started(device(), {.instances = 4, .island_size = 16, .schedule = schedule}, 5);
    search->run_until({.goal = 1});
    std::set<std::uint64_t> lengths;
    for (std::uint32_t instance = 0; const Summary& summary : search->summaries()) {
      EXPECT_EQ(summary.generations, summary.best_generation);
      EXPECT_EQ(queens::make_puzzle(5)->rescore(search->best(instance++), {}), 0);
      lengths.insert(summary.generations);
    }
    EXPECT_GT(lengths.size(), 1);
  }
}

TEST(Ga, SummaryDescribesTheParents) {
  const auto cpu = open_cpu(2);
  const auto search = started(*cpu, {.islands = 2, .island_size = 700, .elites = 100});
  search->run_until({.generations = 3});
  std::uint64_t cost_sum = 0;
  Cost best = no_cost;
  for (const Elite& parent : search->parents(0)) {
    EXPECT_EQ(parent.cost, queens::make_puzzle(20)->rescore(parent, {}));
    cost_sum += parent.cost;
    best = std::min(best, parent.cost);
  }
  const Summary summary = search->summary();
  EXPECT_EQ(summary.cost_sum, cost_sum);
  EXPECT_EQ(summary.best, best);
  EXPECT_EQ(summary.individuals, 1400);
  EXPECT_EQ(summary.evaluations, 1400 + 2 * 1200);
}

TEST(Ga, ElitesLiveOnAndTheBestOutlivesItsGeneration) {
  const auto cpu = open_cpu(1);
  const auto search = started(*cpu, {.island_size = 40, .elites = 3});
  const auto forgetful = started(*cpu, {.island_size = 2, .elites = 0});
  search->run_until({.generations = 1});
  const std::vector<Elite> before = search->parents(0);
  search->run_until({.generations = 2});
  EXPECT_TRUE(std::ranges::includes(distinct(search->parents(0)), distinct(std::span(before).first(3))));
  EXPECT_TRUE(std::ranges::is_sorted(before, {}, &Elite::cost));

  forgetful->run_until({.generations = 200});
  EXPECT_LT(forgetful->summary().best, forgetful->parents(0).front().cost);
  EXPECT_EQ(queens::make_puzzle(20)->rescore(forgetful->best(0), {}), forgetful->summary().best);
}

TEST(Ga, DuplicatesGiveWayUnlessKept) {
  const auto cpu = open_cpu(1);
  const auto count = [&](bool duplicates_last) {
    const auto search = started(*cpu, {.island_size = 64, .duplicates_last = duplicates_last}, 6);
    search->run_until({.generations = 200});
    return distinct(search->parents(0)).size();
  };
  EXPECT_EQ(count(true), 64);
  EXPECT_LE(count(false), 4);  // six queens have four solutions
}

TEST(Ga, MigrantsGoRoundTheRing) {
  const auto cpu = open_cpu(1);
  const auto arrivals = [&](std::uint32_t migrate_every) {
    const auto search = started(*cpu, {.islands = 3, .island_size = 50, .migrate_every = migrate_every});
    search->run_until({.generations = 1});
    const std::vector<Elite> before = search->parents(0);
    search->run_until({.generations = 2});
    const std::vector<Elite> after = search->parents(0);
    std::size_t arrived = 0;
    for (std::size_t island = 0; island < 3; ++island) {
      arrived += distinct(std::span(after).subspan((island + 1) % 3 * 50, 50)).count(before[island * 50].genome);
    }
    return arrived;
  };
  EXPECT_EQ(arrivals(1), 3);
  EXPECT_EQ(arrivals(2), 0);
}

TEST(Ga, ChunksOfInstancesChangeNothing) {
  const auto cpu = open_cpu(1);
  const auto whole = signatures(*cpu, {.instances = 5, .islands = 2, .island_size = 8});
  const auto tail = signatures(*cpu, {.instances = 2, .first_instance = 3, .islands = 2, .island_size = 8});
  EXPECT_EQ(tail, std::vector(whole.begin() + 3, whole.end()));
  EXPECT_NE(whole[0], whole[1]);
}

TEST(Ga, ASliceMayEndWithinAGeneration) {
  const auto cpu = open_cpu(1);
  const auto search = started(*cpu, {.island_size = 100});
  search->advance({.seconds = 0});
  const Summary summary = search->summary();
  EXPECT_EQ(summary.generations, 0);
  EXPECT_EQ(summary.best, no_cost);
  EXPECT_EQ(queens::make_puzzle(20)->rescore(search->best(0), {}), summary.best_so_far);
  search->run_until({.generations = 5});
  EXPECT_EQ(search->summary().signature, signatures(*cpu, {.island_size = 100}).front());
}

TEST(Ga, PatienceAndEvaluationsStopOnTime) {
  const auto cpu = open_cpu(1);
  const auto search = started(*cpu, {.island_size = 10});
  search->run_until({.evaluations = 35});
  EXPECT_EQ(search->summary().evaluations, 40);
  search->run_until({.patience = 25});
  EXPECT_EQ(search->summary().generations, search->summary().best_generation + 25);
}

TEST(Ga, AMillionFit) {
  const GaOptions options{.island_size = 1'000'000, .selection = Selection::roulette};
  EXPECT_EQ(signatures(*open_cpu(2), options, 2), signatures(*open_cpu(1), options, 2));
}

TEST(Ga, TooLargeAPopulationIsRefusedBeforeItTakesMemory) {
  const auto cpu = open_cpu(1);
  EXPECT_THROW(started(*cpu, {.island_size = GaOptions::most_individuals}, 50'000), DeviceError);
}

}  // namespace
}  // namespace evo
