// The steps of a GA's generation that both schedules share.
#pragma once

#include "kernels/device/atomic.h"
#include "kernels/device/scratch.h"
#include "kernels/evolution/selection.h"

namespace evo {

// What an operator knows of the child that it is working on. Every thread of the team has its own copy: they draw
// the same numbers as long as they all draw, so draw outside the team's operations, or in once() to finish with.
struct Birth {
  std::uint32_t instance;  // counted within this search
  std::uint32_t island;    // likewise, and within this rank
  std::uint64_t generation;
  Random random;
  Scratch scratch;
};

inline namespace EVO_BUILD {

template <class Gene>
EVO_DEVICE std::uint32_t gene_bits(Gene gene) {
  static_assert(sizeof(Gene) <= sizeof(std::uint32_t));
  if constexpr (std::is_floating_point_v<Gene>) {
    return bits_of(gene);
  } else {
    return static_cast<std::uint32_t>(gene);
  }
}

// Makes one child of an island, and scores it.
template <class Team, class Problem>
EVO_DEVICE void give_birth(Team team, const Problem& problem, const Island& island, std::uint32_t child,
                           const std::uint64_t* wheel, Scratch scratch) {
  using Gene = typename Problem::Gene;
  const Population& all = island.all;
  const std::uint32_t slot = island.child_slot(child);
  Gene* const genome = all.genome<Gene>(slot);
  Birth birth{island.instance, island.index, island.generation,
              Random({all.options.seed, island.name(), island.generation, child}), scratch};
  const auto pick = [&]() -> const Gene* {
    if (island.generation == 0) return nullptr;
    return all.genome<Gene>(island.slot(select_parent(all.options, wheel, birth.random)));
  };
  const Gene* const mother = pick();
  const Gene* const father = pick();
  if constexpr (requires { problem.create(team, birth, genome); }) {
    island.generation == 0 ? problem.create(team, birth, genome)
                           : problem.breed(team, birth, mother, father, genome);
  } else {
    problem.breed(team, birth, mother, father, genome);
  }
  team.barrier();
  const Member member{problem.evaluate(team, birth, genome),
                      team.sum(problem.genes(), [&](int gene) { return hash(gene_bits(genome[gene]), gene); })};
  team.once([&] {
    all.members[slot] = member;
    const Cost cost = all.reported(member);
    if (island.generation == 0 || cost < all.summaries[island.instance].best) {
      atomic_min(all.tallies[island.instance].leader, std::uint64_t{cost} << 32 | slot);
    }
  });
}

// Adds `count` of an island's newly ranked parents, from rank `first`, to their instance's tally.
template <class Team>
EVO_DEVICE void add_to_tally(Team team, const Island& island, std::uint32_t first, std::uint32_t count) {
  const auto parent = [&](int i) { return island.all.members[island.ranking()[first + i]]; };
  const std::uint64_t first_place = std::uint64_t{island.name()} * island.all.options.island_size + first;
  const std::uint64_t cost_sum =
      team.sum(count, [&](int i) { return std::uint64_t{island.all.reported(parent(i))}; });
  const std::uint64_t signature = team.sum(
      count, [&](int i) { return hash64(std::uint64_t{parent(i).cost} << 32 | parent(i).hash, first_place + i); });
  team.once([&] {
    Tally& tally = island.all.tallies[island.instance];
    atomic_add(tally.cost_sum, cost_sum);
    atomic_add(tally.signature, signature);
  });
}

// Ends an instance's generation: its tally becomes its summary, and a new leader its champion.
template <class Team>
EVO_DEVICE void conclude(Team team, const Population& all, std::uint32_t instance) {
  const Tally tally = all.tallies[instance];
  const bool gained = tally.leader != no_key<std::uint64_t>;
  if (gained) {
    team.copy(all.champions + std::size_t{instance} * all.genome_bytes, all.genome(tally.leader_slot()),
              all.genome_bytes);
  }
  team.once([&] {
    Summary& summary = all.summaries[instance];
    summary.individuals = std::uint64_t{all.share.total} * all.options.island_size;
    summary.evaluations +=
        summary.generations == 0 ? summary.individuals : std::uint64_t{all.share.total} * all.children;
    ++summary.generations;
    summary.signature = tally.signature;
    summary.cost_sum = tally.cost_sum;
    if (gained) {
      summary.best = summary.best_so_far = tally.leader_cost();
      summary.best_generation = summary.generations;
    }
    all.tallies[instance] = {};
  });
}

}  // namespace EVO_BUILD
}  // namespace evo
