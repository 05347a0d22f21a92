// The operators on permutations, against their serial definitions.
#include <algorithm>
#include <map>

#include "kernels/device/buffer.h"
#include "kernels/device/random.h"
#include "tests/kernels/evolution/permutation_probe.h"
#include "tests/support/devices.h"

namespace evo::test {
namespace {

using Order = std::vector<int>;

std::vector<PermutationSample> applied(Device& device, const std::vector<PermutationSample>& samples) {
  Buffer<PermutationSample> buffer(samples);
  buffer.allocate(device);
  EVO_DISPATCH(apply_operators, device, buffer.data(), static_cast<std::uint32_t>(samples.size()));
  return buffer.read();
}

Order order_crossover(Order mother, const Order& father, int first, int last) {
  std::ranges::rotate(mother, mother.begin() + last + 1);
  Order child(father.begin() + first, father.begin() + last + 1);
  for (const int gene : mother) {
    if (std::ranges::count(child, gene) == 0) child.push_back(gene);
  }
  std::ranges::rotate(child, child.end() - first);
  return child;
}

EVO_SUITE_ON_EVERY_DEVICE(PermutationOperators);

TEST_P(PermutationOperators, MatchTheirSerialDefinitions) {
  std::vector<PermutationSample> samples;
  Random random({.seed = 1});
  for (int trial = 0; trial < 3 * PermutationSample::most_genes; ++trial) {
    const int genes = trial / 3 + 1;
    samples.push_back({genes, static_cast<int>(random.below(genes)), static_cast<int>(random.below(genes))});
  }
  for (const PermutationSample& sample : applied(device(), samples)) {
    const auto order = [&](const auto& genome) { return Order(genome.begin(), genome.begin() + sample.genes); };
    const auto [first, last] = std::minmax(sample.one, sample.other);
    const Order mother = order(sample.mother), father = order(sample.father);
    for (int gene = 0; gene < sample.genes; ++gene) ASSERT_EQ(std::ranges::count(mother, gene), 1);

    Order matched = mother, swapped = mother, reversed = mother, inserted = mother;
    for (int place = first; place <= last; ++place)
      std::swap(matched[place], *std::ranges::find(matched, father[place]));
    std::swap(swapped[first], swapped[last]);
    std::reverse(reversed.begin() + first, reversed.begin() + last + 1);
    inserted.erase(inserted.begin() + sample.one);
    inserted.insert(inserted.begin() + sample.other, mother[sample.one]);
    EXPECT_EQ(order(sample.ordered), order_crossover(mother, father, first, last));
    EXPECT_EQ(order(sample.matched), matched);
    EXPECT_EQ(order(sample.swapped), swapped);
    EXPECT_EQ(order(sample.reversed), reversed);
    EXPECT_EQ(order(sample.inserted), inserted);
  }
}

TEST_P(PermutationOperators, CreateEveryOrderAlike) {
  std::map<PermutationSample::Genome, int> counts;
  for (const PermutationSample& sample : applied(device(), std::vector(1200, PermutationSample{3, 0, 0})))
    ++counts[sample.mother];
  EXPECT_EQ(counts.size(), 6);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 200, 45);
}

}  // namespace
}  // namespace evo::test
