// Crossover and mutation for genomes of real numbers: a GA problem's create() and breed() can be these.
#pragma once

#include "kernels/device/math.h"
#include "kernels/device/random.h"

namespace evo {

enum class Crossover : std::uint8_t {
  blend,      // each gene anywhere between its parents'
  uniform,    // each gene from either parent
  one_point,  // the mother's genes up to a cut, and then the father's
};

enum class Mutation : std::uint8_t {
  reset,     // drawn again as for a new individual
  gaussian,  // moved by a normal step
};

struct RealOperators {
  float range = 1;  // new genes are uniform within ± this

  Crossover crossover = Crossover::blend;
  Chance crossing{1};  // a child that is not crossed starts as its mother

  Mutation mutation = Mutation::gaussian;
  Chance mutating{0.1};  // of each gene
  float step = 0.1F;     // a Gaussian mutation's standard deviation
  bool mutate_crossed = true;

  template <class Team>
  EVO_DEVICE void create(Team team, Random& random, float* child, int genes) const {
    const std::uint32_t key = random.word();
    team.for_each(genes, [&](int gene) { child[gene] = fresh(hash(key, gene)); });
  }

  template <class Team>
  EVO_DEVICE void breed(Team team, Random& random, const float* mother, const float* father, float* child,
                        int genes) const {
    const bool crossed = random.happens(crossing);
    const bool mutates = mutate_crossed || !crossed;
    const int cut = 1 + static_cast<int>(random.below(genes - 1));
    const std::uint32_t share_key = random.word();
    const std::uint32_t chance_key = random.word();
    const std::uint32_t change_key = random.word();
    team.for_each(genes, [&](int gene) {
      float value = crossed ? cross(mother[gene], father[gene], gene >= cut, hash(share_key, gene)) : mother[gene];
      if (mutates && mutating.hit_by(hash(chance_key, gene))) value = mutate(value, hash(change_key, gene));
      child[gene] = value;
    });
  }

 private:
  [[nodiscard]] EVO_BOTH float fresh(std::uint32_t word) const { return range * (2 * unit_uniform(word) - 1); }

  [[nodiscard]] EVO_BOTH float cross(float mother, float father, bool past_cut, std::uint32_t word) const {
    if (crossover == Crossover::blend) return mother + unit_uniform(word) * (father - mother);
    return (crossover == Crossover::uniform ? word >> 31 != 0 : past_cut) ? father : mother;
  }

  [[nodiscard]] EVO_BOTH float mutate(float value, std::uint32_t word) const {
    return mutation == Mutation::reset ? fresh(word) : value + step * gaussian(word);
  }
};

}  // namespace evo
