// A walker's step: swaps while any gains, and then some regions and reassignments.
#include "kernels/eternity/polishing.h"

#include "kernels/device/launch.h"
#include "kernels/eternity/neighbourhoods.h"

namespace evo::eternity {
namespace {

constexpr int moves_per_step = 16;
constexpr int moves_per_reassignment = 8;
constexpr int least_region = 4;

struct Walk {
  static constexpr int team_width = 1;
  static constexpr std::uint32_t move_bytes = larger(sizeof(RegionSearch), sizeof(Reassignment));

  PolishStep step;
  SmallDivisor by_width;
  Divisor by_boards;

  [[nodiscard]] std::uint32_t scratch_bytes() const {
    return Scratch::bytes_for<std::uint16_t>(step.cells) + move_bytes;
  }

  EVO_DEVICE void operator()(Team<1> /*team*/, std::uint32_t job, Scratch scratch) const {
    const std::uint32_t number = by_boards.remainder(job), walker = by_boards.quotient(job);
    const Tiling board{
        step.tiles + std::size_t{job} * step.cells, step.width, step.cells, by_width, step.framed, step.turns};
    if (walker >= step.earlier_walkers || step.walker_costs[job] > step.best_costs[number]) {
      const Tile* const best = step.best + std::size_t{number} * step.cells;
      for (int cell = 0; cell < step.cells; ++cell) board.tiles[cell] = best[cell];
    }
    Random random({.seed = step.seed, .generation = step.number, .individual = walker});
    Flaws flaws{scratch.take<std::uint16_t>(step.cells)};
    int cost = flaws.find(board);
    if (step.number == 0) cost = descend(board, flaws, cost);
    for (int move = 1; move <= moves_per_step && flaws.count != 0; ++move) {
      if (move % moves_per_reassignment == 0) {
        Scratch(scratch).take<Reassignment>(1)->improve(board, flaws, random);
      } else {
        const int size = least_region + static_cast<int>(random.below(step.most_region - least_region + 1));
        Scratch(scratch).take<RegionSearch>(1)->improve(board, flaws, size, random);
      }
      cost = flaws.find(board);
      if (flaws.count != 0 && swap_best(board, flaws.draw(random), false) != 0) cost = flaws.find(board);
    }
    step.walker_costs[job] = cost;
  }

  // The greatest gains come first, so that a small one does not spoil a large one. Returns the cost.
  EVO_DEVICE static int descend(const Tiling& board, Flaws& flaws, int cost) {
    for (int least = 2 * sides; least > 0;) {
      const int before = cost;
      for (int flaw = 0; flaw < flaws.count; ++flaw) {
        if (swap_best(board, flaws.cells[flaw], true) >= least) swap_best(board, flaws.cells[flaw], false);
      }
      cost = flaws.find(board);
      if (cost == before) --least;
    }
    return cost;
  }
};

struct KeepBest {
  static constexpr int team_width = 32;
  PolishStep step;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t number, Scratch /*scratch*/) const {
    const std::uint64_t least = team.min(step.walkers, [&](std::uint32_t walker) {
      const std::uint32_t job = walker * step.boards + number;
      return std::uint64_t{step.walker_costs[job]} << 32 | job;
    });
    if (least >> 32 >= step.best_costs[number]) return;
    team.copy(step.best + std::size_t{number} * step.cells, step.tiles + (least & 0xFFFFFFFF) * step.cells,
              step.cells);
    team.once([&] { step.best_costs[number] = least >> 32; });
  }
};

}  // namespace

template <>
void walk<this_backend>(Device& device, const PolishStep& step, JobRange jobs) {
  run_jobs(device, jobs, Walk{step, SmallDivisor(step.width), Divisor(step.boards)});
}

template <>
void keep_best_walkers<this_backend>(Device& device, const PolishStep& step) {
  run_jobs(device, {0, step.boards}, KeepBest{step});
}

}  // namespace evo::eternity
