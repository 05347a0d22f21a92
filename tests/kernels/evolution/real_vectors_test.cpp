// The operators on real vectors, on the host. Tetris's pinned signatures check them on every device.
#include "kernels/evolution/real_vectors.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernels/evolution/covariance.h"

namespace evo {
namespace {

struct Alone {
  template <class Call>
  void for_each(int count, Call call) const {
    for (int item = 0; item < count; ++item) call(item);
  }

  template <class Call>
  void once(Call call) const {
    call();
  }
};

constexpr int genes = 4000;

// Of a mother of 10s and a father of 20s.
std::vector<float> child_of(const RealOperators& operators, std::uint32_t seed = 1) {
  const std::vector<float> mother(genes, 10);
  const std::vector<float> father(genes, 20);
  std::vector<float> child(genes);
  Random random({.seed = seed});
  operators.breed(Alone{}, random, mother.data(), father.data(), child.data(), genes);
  return child;
}

double deviation(const std::vector<float>& values, double about) {
  const auto add_square = [&](double sum, float value) { return sum + (value - about) * (value - about); };
  return std::sqrt(std::accumulate(values.begin(), values.end(), 0.0, add_square) / genes);
}

TEST(RealVectors, CrossoversMixAsTheyAreNamed) {
  const auto blend = child_of({.crossover = Crossover::blend, .mutating{}});
  EXPECT_TRUE(std::ranges::all_of(blend, [](float gene) { return gene >= 10 && gene <= 20; }));
  EXPECT_NEAR(deviation(blend, 15), 10 / std::sqrt(12), 0.1);

  const auto uniform = child_of({.crossover = Crossover::uniform, .mutating{}});
  EXPECT_NEAR(std::ranges::count(uniform, 10), 0.5 * genes, 120);
  EXPECT_EQ(deviation(uniform, 15), 5);
  EXPECT_FALSE(std::ranges::is_sorted(uniform));

  const auto cut = child_of({.crossover = Crossover::one_point, .mutating{}});
  EXPECT_TRUE(std::ranges::is_sorted(cut) && cut.front() == 10 && cut.back() == 20);
  EXPECT_NE(cut, child_of({.crossover = Crossover::one_point, .mutating{}}, 2));
}

TEST(RealVectors, MutationsKeepTheirRatesAndSizes) {
  const auto reset = child_of({.range = 5, .crossing{}, .mutation = Mutation::reset, .mutating = Chance(0.25)});
  const auto fresh = std::ranges::count_if(reset, [](float gene) { return std::abs(gene) <= 5; });
  EXPECT_NEAR(fresh, 0.25 * genes, 100);
  EXPECT_EQ(fresh + std::ranges::count(reset, 10), genes);

  EXPECT_NEAR(deviation(child_of({.crossing{}, .mutating = Chance(1), .step = 2}), 10), 2, 0.08);
  const RealOperators spared{.crossover = Crossover::uniform, .mutating = Chance(1), .mutate_crossed = false};
  EXPECT_EQ(deviation(child_of(spared), 15), 5);
}

// The cost is a narrow valley along x = y + 3, which a diagonal covariance could not follow.
TEST(Covariance, FollowsAValleyToItsBottom) {
  constexpr std::uint32_t size = 200;
  const auto cpu = open_cpu(1);
  Covariance model(*cpu, {.learning_rate = 0.5F}, 2, 1);
  model.visit_state([&](std::string_view /*name*/, RawBuffer& buffer, Keep /*keep*/) {
    buffer.allocate(*cpu);
    buffer.zero();
  });
  model.start();
  std::vector<std::array<float, 2>> genomes(size);
  Population all{};
  all.options.island_size = all.slots = size;
  all.genome_bytes = sizeof genomes[0];
  all.genomes = reinterpret_cast<std::byte*>(genomes.data());
  std::vector<std::uint32_t> standings(size);
  std::iota(standings.begin(), standings.end(), 0);
  for (std::uint64_t generation = 0; generation < 60; ++generation) {
    Random random({.generation = generation});
    for (auto& genome : genomes) model.of(generation).sample(Alone{}, random, 0, genome.data());
    std::ranges::sort(standings, {}, [&](std::uint32_t slot) {
      const auto [x, y] = genomes[slot];
      return 1000 * (x - y - 3) * (x - y - 3) + (x + y - 7) * (x + y - 7);
    });
    model.learn(all, standings.data(), generation);
  }
  EXPECT_NEAR(model.of(60).mean(0)[0], 5, 0.01);
  EXPECT_NEAR(model.of(60).mean(0)[1], 2, 0.01);
}

}  // namespace
}  // namespace evo
