// Setting the finishers' course, and collecting what they find.
#include "kernels/eternity/finishers.h"

#include <algorithm>

namespace evo::eternity {
namespace {

constexpr std::uint64_t least_steps = 1 << 10;
constexpr std::uint64_t most_steps = 1 << 26;
constexpr std::uint32_t tickets_per_lane = 32;  // enough to even out the work

// For which there is memory. On a GPU, scratch seldom lets more than a quarter of the warps be resident.
std::uint32_t most_teams(const Device& device, std::uint32_t jobs) {
  const std::uint32_t lanes = finisher_lanes(device.info().backend);
  return std::min(device.resident_teams(32) / (device.info().is_gpu() ? 4 : 1), divide_up(jobs, lanes));
}

Finishing sized(const Instance& instance, const Positions& shape) {
  Finishing finishing{.starts = shape};
  finishing.course = {nullptr, nullptr, static_cast<std::uint32_t>(instance.cells()),
                      static_cast<std::uint32_t>(colour_count(instance))};
  return finishing;
}

}  // namespace

Finishers::Finishers(Device& device, const Instance& instance, const Positions& shape, std::uint32_t most)
    : device_(device),
      instance_(instance),
      team_lanes_(finisher_lanes(device.info().backend)),
      most_teams_(most_teams(device, most)),
      finishing_(sized(instance, shape)),
      needs_(EVO_DISPATCH(finisher_needs, device, finishing_)),
      pacer_(least_steps),
      tables_(device, instance),
      levels_(named("levels"), instance.cells() + 1),
      cells_(named("cells"), instance.cells()),
      charges_(named("charges"), instance.cells()),
      lanes_(named("lanes"), std::size_t{most_teams_} * team_lanes_),
      memory_(named("stacks and trails"), std::size_t{most_teams_} * needs_.team_bytes),
      tally_(named("tally"), 1),
      scores_(named("scores of jobs"), instance.inner_edges() + 1),
      found_(named("found"), most_teams_),
      boards_(named("found boards"), std::size_t{most_teams_} * instance.cells()) {}

std::vector<Level> Finishers::levels_for(const Route& route, const FinishPlan& plan) {
  const int cells = instance_.cells();
  const int start = finishing_.starts.depth;
  const auto quota_end = static_cast<int>(plan.quota.size());
  std::vector<Level> levels(cells + 1);
  for (int depth = start; depth < cells; ++depth) {
    const Route::Stop& stop = route.stops[depth];
    const int breaks = plan.schedule.breaks[depth];
    const Leniency with_breaks = depth >= plan.schedule.end_game ? Leniency::any_break : Leniency::one_break;
    const Leniency leniency = depth < quota_end ? Leniency::quota : breaks == 0 ? Leniency::match : with_breaks;
    const auto in_trail = [&](int neighbour, int line) {
      if (neighbour == Route::outside) line = route.lines;  // which always holds the rim
      return static_cast<std::uint16_t>(neighbour >= start ? neighbour : cells + line);
    };
    levels[depth] = {.lists = tables_.lists_for(depth, leniency),
                     .behind = in_trail(stop.behind, stop.row_line),
                     .below = in_trail(stop.below, stop.column_line),
                     .allowance = static_cast<std::uint16_t>(
                         depth < quota_end ? sides * (depth + 1) - plan.quota[depth] : breaks),
                     .most_penalty = static_cast<std::uint16_t>(most_penalty(leniency)),
                     .carried = depth == quota_end ? 0U : 0xFFFFU};
  }
  const auto frontier = static_cast<std::uint16_t>(cells);
  levels[cells] = {tables_.empty_lists(), frontier, frontier, 0xFFFF, 0, 0xFFFF};
  return levels;
}

void Finishers::begin(const Route& route, const Positions& starts, const std::vector<bool>& free_pieces,
                      const FinishPlan& plan) {
  finishing_.starts = starts;
  tables_.reset(route, free_pieces, {plan.quota_colours}, plan.key);
  levels_.write(0, levels_for(route, plan));
  tables_.build();
  std::vector<std::uint16_t> cells(instance_.cells());
  std::vector<std::uint8_t> charges(instance_.cells());
  std::ranges::transform(route.stops, cells.begin(), &Route::Stop::cell);
  std::ranges::transform(instance_.pieces, charges.begin(),
                         [&](const Edges& piece) { return sides - sides_among(piece, plan.quota_colours); });
  cells_.write(0, cells);
  charges_.write(0, charges);
  lanes_.zero();
  tally_.zero();
  scores_.zero();
  found_.zero();
  if (teams_ == 0) memory_.zero();

  known_ = {};
  teams_ = std::min(most_teams(device_, starts.count), EVO_DISPATCH(resident_finishers, device_, finishing_));
  finishing_ = {.starts = starts,
                .course = {levels_.data(), tables_.groups(), finishing_.course.pieces, finishing_.course.colours},
                .cells = cells_.data(),
                .charges = starts.depth < std::ssize(plan.quota) ? charges_.data() : nullptr,
                .cap = plan.cap,
                .to_beat = plan.to_beat,
                .to_keep = plan.to_keep,
                .exhaustive = plan.exhaustive,
                .jobs_per_ticket = std::clamp(starts.count / (teams_ * team_lanes_ * tickets_per_lane), 1U, 64U),
                .lanes = lanes_.data(),
                .memory = memory_.data(),
                .team_bytes = needs_.team_bytes,
                .tally = tally_.data(),
                .scores = scores_.data(),
                .found = found_.data(),
                .boards = boards_.data()};
  if (!needs_.flat_lists) return;
  flat_lists_.assign(finishing_.course, starts.depth);
  finishing_.flat_heads = flat_lists_.heads();
}

bool Finishers::advance(double seconds, std::vector<Elite>& finds) {
  finishing_.steps = static_cast<std::uint32_t>(std::min(pacer_.begin(seconds), most_steps));
  EVO_DISPATCH(run_finishers, device_, finishing_, teams_);
  const std::uint32_t finds_before = known_.finds;
  known_ = tally_.read().front();
  if (known_.finds != finds_before) {
    collect(finds);
  } else if (known_.tickets < finishing_.starts.count || known_.jobs_done == 0) {
    pacer_.end(finishing_.steps);  // only a slice in which no lane was idle shows the rate
  }
  return known_.jobs_done == finishing_.starts.count;
}

void Finishers::collect(std::vector<Elite>& finds) {
  const std::vector<std::uint32_t> found = found_.read(0, teams_);
  const std::size_t cells = instance_.cells();
  for (std::uint32_t team = 0; team < teams_; ++team) {
    if (found[team] != 0) finds.push_back({found[team] - 1, Elite::pack(boards_.read(team * cells, cells)), {}});
  }
  found_.zero();
}

}  // namespace evo::eternity
