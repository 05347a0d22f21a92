// Local search on whole boards. Each board has some walkers, which are threads with a copy of their own.
#pragma once

#include "kernels/device/jobs.h"
#include "kernels/eternity/instance.h"

namespace evo::eternity {

// What stands in a cell. It carries its own colours, so boards of different sets can share a launch.
struct alignas(8) Tile {
  std::uint32_t colours;  // as it stands: a byte for each Side
  Placement placed;
  bool locked;
  bool lifted;  // for the moment, while a move is worked out
};

// All that the kernels need for one step.
struct PolishStep {
  int width{}, cells{};
  bool framed{};
  int turns{};  // that a piece may take: 1 or 4

  std::uint32_t boards{};
  std::uint32_t walkers{}, earlier_walkers{};  // of each board: in this step, and in the one before
  std::uint64_t seed{}, number{};
  int most_region{};  // in cells

  Tile* best{};                   // by board, then cell
  std::uint32_t* best_costs{};    // by board
  Tile* tiles{};                  // by walker, then board, then cell
  std::uint32_t* walker_costs{};  // by walker, then board
};

// A job is one walker. If it is new, or has fallen behind, it starts from its board's best.
template <Backend>
void walk(Device& device, const PolishStep& step, JobRange jobs);

// Gives each board the first of its best walkers, if that is better.
template <Backend>
void keep_best_walkers(Device& device, const PolishStep& step);

}  // namespace evo::eternity
