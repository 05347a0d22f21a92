// What a round asks of its beam.
#pragma once

#include <optional>

#include "kernels/eternity/mean_field.h"

namespace evo::eternity {

// A stretch of the route. Its beam is grown in numbered parts, which share nothing but the fitness; at its end the
// fittest positions of all are pooled, and dealt out to the parts of the next leg.
struct Leg {
  int from = 0, to = 0;
  std::uint32_t parts = 1;
  std::uint32_t pool_size = 0;  // zero for the last leg, whose parts go on to the finishers
};

struct OpeningPlan {
  std::vector<std::uint32_t> widths{};  // by depth, as far as they go: about how many survive that cell in all
  std::vector<Leg> legs{};
  bool may_end_early = false;       // if they die out, the last of them are finished
  std::vector<int> breaks{};        // by depth: how many mismatches one may have once that cell is filled
  bool must_survive = false;        // rather than die out, take any piece at any cost
  bool exhaustive = false;          // offer every piece that `breaks` allows
  std::vector<Placement> prefix{};  // by depth: what they all start with

  std::optional<MeanFieldModel> mean_field{};  // which sets the fitness of each leg;
  FitnessWeights fitness{};                    // or else these weights are all of it
  int context = 2;                             // of a frontier term, in sides
  float single_side = 0.9F;                    // the pairings' weight for a side that is left over
  float pairing_scale = 1.15F;
  float noise = 0;  // the most nats that chance adds at each cell
  std::uint32_t key = 0;

  [[nodiscard]] int depth() const { return static_cast<int>(widths.size()); }
};

// Which pieces some positions leave.
struct Leftovers {
  std::vector<bool> pieces;   // that any of them leaves
  std::vector<float> shares;  // by piece: of those that leave it
};

}  // namespace evo::eternity
