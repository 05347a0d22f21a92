// Queueing the cells of a leg, and stepping in when a population outgrows its room or starves.
#include "kernels/eternity/openings.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>

#include "kernels/eternity/start.h"

namespace evo::eternity {
namespace {

// Left to selection, the first row would use up a colour of the frame that its last corner needs.
constexpr float first_row_noise = 6;

// A mismatch that costs more than this would never pass the cut, so it is not offered.
constexpr float dearest_break = 12;

// This many children have their full loss worked out.
constexpr std::uint32_t examined_per_two_survivors = 5;

// Duplicates are rare until the last rows, at whose starts they are dropped.
constexpr int rows_with_duplicates = 2;

// In the last row, or this many cells of it, a piece may mismatch on both sides.
constexpr int most_lenient_cells = 16;

constexpr std::uint32_t starving_share = 64;

// A population may swell somewhat past its width; one that swells further is grown again.
std::uint32_t capacity(std::uint32_t width) { return width + std::min(width / 2, width / 8 + (1 << 14)) + 64; }

// Enough to place the cut within the capacity, and few enough to cost little.
std::uint32_t sample_size(std::uint32_t width) { return std::clamp(width / 256, 128U, 8192U); }

}  // namespace

void Openings::Room::fit(int cells, std::uint32_t width) {
  positions = std::max(positions, capacity(width));
  history = std::max(history, std::uint64_t{capacity(width)} * cells);
}

Openings::Openings(Device& device, const Instance& instance, const Route& shape, Room room)
    : device_(device),
      instance_(instance),
      most_(room.positions),
      colours_(colour_count(instance)),
      fitness_(device, instance, shape, most_),
      positions_(Positions::shaped_for(instance.cells(), shape.lines)),
      records_(named("positions"), std::size_t{2} * most_ * positions_.chunks + Chunk::overread),
      samples_(named("samples"), std::size_t{2} * most_),
      parents_(named("parents"), room.history),
      placements_(named("placements"), room.history),
      start_paths_(named("paths of the starts"), most_),
      tallies_(named("tallies"), instance.cells() + 1),
      histograms_(named("histograms"), std::size_t{2} * Tally::bins),
      duplicates_(named("duplicates"), std::bit_ceil(most_)) {
  add_part(fitness_);
}

void Openings::begin_leg(const Route& route, const OpeningPlan& plan, const Leg& leg, const Leftovers& left) {
  route_ = &route;
  plan_ = &plan;
  leg_ = leg;
  fitness_.reset(route, plan, leg, left);
  histograms_.zero();
}

Positions Openings::room_for_starts() const {
  Positions starts = positions_;
  starts.records = records_.data() + half_for(leg_.from) * starts.chunks;
  starts.count = most_;
  starts.depth = leg_.from;
  starts.history = {parents_.data(), placements_.data(), capacity(width_at(leg_.to - 1)), leg_.from,
                    start_paths_.data()};
  assert(starts.history.row(leg_.to) <= parents_.size());
  return starts;
}

void Openings::start(std::uint32_t count, const Ancestry& ancestry) {
  positions_ = room_for_starts();
  positions_.count = count;
  positions_.history.ancestry = ancestry;
  counts_.assign(instance_.cells() + 1, 0);
  has_cut_ = false;
}

void Openings::start_from_prefix(std::uint32_t lineage, const Ancestry& ancestry) {
  start(1, ancestry);
  std::vector<Chunk> record(positions_.chunks);
  const Position root(record.data(), positions_.used_words);
  root.lineage() = lineage;
  lay_prefix(instance_, *route_, plan_->prefix, root);
  records_.write(half_for(positions_.depth) * positions_.chunks, record);
  start_paths_.write(0, std::array{Ancestry::root});
}

// Draws a new sample, and at a stage's start works out the losses anew.
void Openings::weigh() {
  const int depth = positions_.depth;
  tallies_.write(depth, std::array{Tally{.floor = no_key<std::uint32_t>, .count = positions_.count}});
  sample_below_ = lineage_bound(sample_size(width_at(depth)), positions_.count);
  Weighing weighing{positions_, {samples_.data() + half_for(depth), sample_below_, tallies_.data() + depth}};
  fitness_.apply_to(weighing);
  EVO_DISPATCH(weigh_positions, device_, weighing);
}

std::uint64_t Openings::placements() const {
  return std::reduce(counts_.begin(), counts_.end(), std::uint64_t{0});
}

Leniency Openings::leniency_at(int depth) {
  const bool affordable = fitness_.lists_at(depth).fitness().break_price <= FitnessWeights::units(dearest_break);
  if (!may_break(depth) || !affordable) return Leniency::match;
  if (plan_->exhaustive) return Leniency::any_break;
  return depth + std::min(route_->columns, most_lenient_cells) >= instance_.cells() ? Leniency::any_break
                                                                                    : Leniency::one_break;
}

// Its lists must have been built.
Growth Openings::step_from(const Positions& from, std::uint32_t sample_below, Leniency leniency) {
  const int depth = from.depth;
  const std::uint32_t width = width_at(depth);
  const float noise = plan_->mean_field && depth < route_->columns ? first_row_noise : plan_->noise;
  Growth step{.from = from,
              .to = from,
              .tally = tallies_.data() + depth,
              .noise = static_cast<std::uint32_t>(FitnessWeights::units(noise)),
              .lists = fitness_.lists_at(depth).lists_for(depth, leniency),
              .colours = colours_,
              .pieces = static_cast<std::uint32_t>(instance_.cells()),
              .row_line = route_->stops[depth].row_line,
              .column_line = route_->stops[depth].column_line,
              .allowance = plan_->must_survive ? 0xFFFFU : plan_->breaks[depth],
              .most_breaks = static_cast<std::uint32_t>(most_penalty(leniency)),
              .sample = samples_.data() + half_for(depth),
              .sample_size = sample_size(width),
              .next = {samples_.data() + half_for(depth + 1), lineage_bound(sample_size(width), width),
                       tallies_.data() + depth + 1},
              .wanted = multiply_high(width, sample_below) + 1,
              .histogram = histograms_.data()};
  step.to.records = records_.data() + half_for(++step.to.depth) * from.chunks;
  step.to.count = capacity(width);
  fitness_.apply_to(step);
  step.examined = step.wanted * examined_per_two_survivors / 2;
  return step;
}

// A GPU is given all the cells that the present tables serve, so that it need not wait for the host between them.
std::vector<Growth> Openings::next_steps() {
  const int first = positions_.depth;
  const int most = device_.info().is_gpu() && !plan_->must_survive ? route_->columns : 1;
  const int end = std::min(first + most, fitness_.stage_end(first));
  CandidateTables& tables = fitness_.lists_at(first);
  for (int depth = first; depth < end; ++depth) tables.lists_for(depth, leniency_at(depth));
  tables.build();

  std::vector<Growth> steps{step_from(positions_, sample_below_, leniency_at(first))};
  for (int depth = first + 1; depth < end; ++depth) {
    Growth step = step_from(steps.back().to, steps.back().next.below, leniency_at(depth));
    step.precondition = {step.from.count, step.sample_size};
    steps.push_back(step);
  }
  return steps;
}

void Openings::queue(const Growth& step) {
  const int depth = step.from.depth;
  const int left = instance_.cells() - depth;
  if (plan_->mean_field && left <= rows_with_duplicates * route_->columns && left % route_->columns == 0)
    EVO_DISPATCH(drop_duplicates, device_, step, duplicates_.data(), std::bit_ceil(capacity(width_at(depth))));
  EVO_DISPATCH(grow_positions, device_, step);
}

Tally Openings::grow_now(const Growth& step) {
  EVO_DISPATCH(grow_positions, device_, step);
  return tallies_.read(step.to.depth, 1).front();
}

// The children that are too many are counted, and so the cut is lowered alike on every device.
Tally Openings::shrink_to_fit(Growth step, Tally tally) {
  while (tally.count > step.to.count) {
    if (step.wanted == 0) return {};
    step.wanted = step.wanted * 3 / 4;
    tally = grow_now(step);
  }
  return tally;
}

bool Openings::extend() {
  const int first = positions_.depth;
  if (first >= leg_.to || positions_.count == 0) return false;
  if (fitness_.starts_stage(first) ||
      !Precondition{.sample_size = sample_size(width_at(first))}.has_sample(tally_))
    weigh();

  const std::vector<Growth> steps = next_steps();
  for (const Growth& step : steps) queue(step);
  const std::vector<Tally> tallies = tallies_.read(first + 1, steps.size());

  for (const Growth& step : steps) {
    const int depth = step.from.depth;
    if (depth > first && !step.precondition.holds(tallies[depth - first - 1])) break;
    Tally tally = shrink_to_fit(step, tallies[depth - first]);
    if (may_break(depth) && tally.count <= (plan_->must_survive ? positions_.count / starving_share : 0)) {
      fitness_.lists_at(depth).lists_for(depth, Leniency::any_break);
      fitness_.lists_at(depth).build();
      const Growth lenient = step_from(positions_, sample_below_, Leniency::any_break);
      tally = shrink_to_fit(lenient, grow_now(lenient));
    }
    has_cut_ = has_cut_ || tally.cut != Tally::no_cut || tally.estimate_cut != Tally::no_cut;
    if (tally.count == 0) return false;
    tally_ = tally;
    sample_below_ = step.next.below;
    positions_ = step.to;
    positions_.count = counts_[depth + 1] = tally.count;
  }
  return true;
}

}  // namespace evo::eternity
