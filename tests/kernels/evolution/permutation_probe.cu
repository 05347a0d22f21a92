// A team to each sample.
#include "kernels/device/launch.h"
#include "kernels/evolution/permutations.h"
#include "tests/kernels/evolution/permutation_probe.h"

namespace evo::test {
namespace {

struct ApplyOperators {
  static constexpr int team_width = 8;
  using Orders = Permutations<std::uint8_t, team_width>;

  PermutationSample* samples;

  [[nodiscard]] static std::uint32_t scratch_bytes() {
    return Orders::scratch_bytes(PermutationSample::most_genes);
  }

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch scratch) const {
    PermutationSample& sample = samples[job];
    const Orders orders(team, sample.genes);
    const Segment segment = Segment::between(sample.one, sample.other);
    Random random({.individual = job});
    orders.create(random, sample.mother.data());
    orders.create(random, sample.father.data());
    orders.cross_in_order(sample.mother.data(), sample.father.data(), segment, sample.ordered.data(), scratch);
    orders.cross_partially_matched(sample.mother.data(), sample.father.data(), segment, sample.matched.data(),
                                   scratch);
    team.once([&] { sample.swapped = sample.reversed = sample.inserted = sample.mother; });
    orders.swap(sample.swapped.data(), sample.one, sample.other);
    orders.reverse(sample.reversed.data(), segment);
    orders.insert(sample.inserted.data(), sample.one, sample.other);
  }
};

}  // namespace

template <>
void apply_operators<this_backend>(Device& device, PermutationSample* samples, std::uint32_t count) {
  run_jobs(device, {0, count}, ApplyOperators{samples});
}

}  // namespace evo::test
