// The sequence of steps, which is the same on every device.
#include "kernels/eternity/polisher.h"

#include "kernels/eternity/start.h"

namespace evo::eternity {
namespace {

constexpr int first_region = 12, region_growth = 2, last_region = 32;

// Walkers double after this many steps.
constexpr std::uint64_t steps_per_doubling = 8;

}  // namespace

Polisher::Polisher(Device& device, const Instance& shape, std::uint32_t most_boards, std::uint32_t most_walkers)
    : device_(device),
      most_walkers_(most_walkers),
      step_{.width = shape.width,
            .cells = shape.cells(),
            .framed = shape.framed,
            .turns = shape.turnable ? sides : 1},
      pacer_(device.resident_teams(32)),
      best_(named("polished boards"), std::size_t{most_boards} * shape.cells()),
      best_costs_(named("costs of polished boards"), most_boards),
      tiles_(named("walkers"), best_.size() * most_walkers),
      walker_costs_(named("costs of walkers"), std::size_t{most_boards} * most_walkers) {}

std::uint32_t Polisher::walkers_at(std::uint64_t step) {
  return 1U << std::min<std::uint64_t>(step / steps_per_doubling, 30);
}

void Polisher::begin(const std::vector<Start>& starts, std::uint64_t seed, std::uint32_t least_walkers) {
  std::vector<Tile> tiles;
  std::vector<Cost> costs;
  for (const auto& [instance, board] : starts) {
    costs.push_back(fill_greedily(*instance, board).cost);
    for (int cell = 0; const Placement placed : board) {
      Tile& tile = tiles.emplace_back(Tile{0, placed, instance->clues[cell++] != empty, false});
      for (int side = 0; side < sides; ++side) tile.colours |= instance->colour(placed, side) << 8 * side;
    }
  }
  best_.write(0, tiles);
  best_costs_.write(0, costs);
  step_.boards = starts.size();
  step_.seed = seed;
  step_.number = step_.earlier_walkers = next_job_ = 0;
  step_.walkers = std::clamp(least_walkers, 1U, most_walkers_);
  step_.most_region = least_walkers != 0 ? last_region : first_region;
  step_.best = best_.data();
  step_.best_costs = best_costs_.data();
  step_.tiles = tiles_.data();
  step_.walker_costs = walker_costs_.data();
}

void Polisher::advance(double seconds) {
  const std::uint32_t jobs = step_.boards * step_.walkers;
  const JobRange range{
      next_job_, static_cast<std::uint32_t>(std::min<std::uint64_t>(next_job_ + pacer_.begin(seconds), jobs))};
  EVO_DISPATCH(walk, device_, step_, range);
  if (range.last == jobs) EVO_DISPATCH(keep_best_walkers, device_, step_);
  device_.wait();
  pacer_.end(range.size());
  next_job_ = range.last % jobs;
  if (next_job_ != 0) return;

  step_.earlier_walkers = step_.walkers;
  step_.walkers = std::clamp(walkers_at(++step_.number), step_.walkers, most_walkers_);
  step_.most_region = std::min(step_.most_region + region_growth, last_region);
}

std::vector<Elite> Polisher::boards() const {
  const std::vector<Tile> tiles = best_.read(0, std::size_t{step_.boards} * step_.cells);
  std::vector<Elite> boards;
  for (auto tile = tiles.begin(); const Cost cost : costs()) {
    Board board(step_.cells);
    for (Placement& placed : board) placed = tile++->placed;
    boards.push_back({cost, Elite::pack(board), {}});
  }
  return boards;
}

}  // namespace evo::eternity
