// The few numbers that describe a search, and the rules that end it. The device and the host share them.
#pragma once

#include <cstdint>

#include "kernels/device/bits.h"

namespace evo {

// Lower is better, in every puzzle.
using Cost = std::uint32_t;
inline constexpr Cost no_cost = no_key<Cost>;

inline constexpr std::uint64_t never = no_key<std::uint64_t>;

// One instance's search. All but `best_so_far` describe the end of the last whole generation, and so are the same
// on every device. Before the first has ended, the counts are 0 and the costs may be no_cost.
struct Summary {
  std::uint64_t generations = 0;  // the first, which has no parents, counts
  std::uint64_t evaluations = 0;
  std::uint64_t best_generation = 0;  // `generations` when `best` last fell
  std::uint64_t signature = 0;        // a sum of hashes, each salted by an individual's place
  std::uint64_t individuals = 0;      // how many `cost_sum` is over
  std::uint64_t cost_sum = 0;
  Cost best = no_cost;         // of all generations
  Cost best_so_far = no_cost;  // the same, but it may count finished jobs of this generation
};

enum class Stop : std::uint8_t { none, goal, generations, evaluations, patience };

// They act between generations and keep no state, so a search that has stopped goes on under wider rules.
struct StopRules {
  std::uint64_t generations = never;
  std::uint64_t evaluations = never;
  std::uint64_t patience = never;  // generations without a better best
  Cost goal = 0;                   // stop at a cost below this

  [[nodiscard]] EVO_BOTH Stop met_by(const Summary& summary) const {
    if (summary.generations == 0) return Stop::none;
    if (summary.best < goal) return Stop::goal;
    if (summary.generations >= generations) return Stop::generations;
    if (summary.evaluations >= evaluations) return Stop::evaluations;
    return summary.generations - summary.best_generation >= patience ? Stop::patience : Stop::none;
  }

  bool operator==(const StopRules&) const = default;
};

}  // namespace evo
