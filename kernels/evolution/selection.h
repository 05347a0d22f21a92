// Picking parents from a ranked island.
#pragma once

#include "kernels/device/random.h"
#include "kernels/evolution/population.h"

namespace evo {

// A parent's share of the roulette wheel. The best has 2^31, so that large costs keep their precision.
EVO_BOTH std::uint64_t roulette_weight(Cost cost, Cost best) {
  return ((std::uint64_t{best} + 1) << 31) / (std::uint64_t{cost} + 1);
}

// `wheel` has `count` + 1 running sums, from any start.
EVO_BOTH std::uint32_t spin(const std::uint64_t* wheel, std::uint32_t count, Random& random) {
  const std::uint64_t ball = wheel[0] + multiply_high(random.word64(), wheel[count] - wheel[0]);
  std::uint32_t first = 0;
  for (std::uint32_t span = count; span > 1;) {
    const std::uint32_t half = span / 2;
    if (wheel[first + half] <= ball) first += half;
    span -= half;
  }
  return first;
}

// A rank below `island_size`. Only roulette reads `wheel`.
EVO_BOTH std::uint32_t select_parent(const GaOptions& options, const std::uint64_t* wheel, Random& random) {
  const std::uint32_t count = options.island_size;
  if (options.selection == Selection::roulette) return spin(wheel, count, random);
  std::uint32_t rank = random.below(count);
  if (options.selection == Selection::tournament) {
    for (std::uint32_t rival = 1; rival < options.tournament_size; ++rival) {
      rank = smaller(rank, random.below(count));
    }
  } else if (options.selection == Selection::ranked_roulette) {
    // A count × (count + 1) rectangle is two triangles, in each of which rank r has count - r cells.
    const std::uint32_t other = random.below(count + 1);
    if (other <= rank) rank = other;
  }
  return rank;
}

}  // namespace evo
