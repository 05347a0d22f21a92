// Leading the openings along a route.
#include "kernels/eternity/openings.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace evo::eternity {
namespace {

// Left to selection, the first row would use up a colour of the frame that its last corner needs.
constexpr float first_row_noise = 8;

// A mismatch that costs more than this would never pass the cut, so it is not offered.
constexpr float dearest_break = 9;

constexpr std::uint32_t starving_share = 64;
constexpr std::uint32_t inventory_sample = 256;

// A population may swell somewhat past its width; one that swells further is grown again.
std::uint32_t capacity(std::uint32_t width) { return width + std::min(width / 2, width / 8 + (1 << 14)) + 64; }

// Enough to place the cut within the capacity, and few enough to cost little.
std::uint32_t sample_size(std::uint32_t width) { return std::clamp(width / 256, 128U, 8192U); }

std::uint32_t lineage_bound(std::uint32_t wanted, std::uint32_t of) {
  return static_cast<std::uint32_t>(std::uint64_t{no_key<std::uint32_t>} * std::min(wanted, of) / of);
}

std::vector<std::uint16_t> weights_by_byte(const std::vector<int>& weights, std::size_t size) {
  std::vector<std::uint16_t> sums(size);
  for (std::uint32_t entry = 0; entry < size; ++entry) {
    if (entry % 256 == 0) continue;
    const std::size_t piece = entry / 256 * 8 + lowest_one(entry);
    sums[entry] = sums[entry & (entry - 1)] + (piece < weights.size() ? weights[piece] : 0);
  }
  return sums;
}

}  // namespace

void Openings::Room::fit(const std::vector<std::uint32_t>& widths) {
  std::uint64_t entries = 0;
  for (const std::uint32_t width : widths) {
    positions = std::max(positions, capacity(width));
    entries += capacity(width);
  }
  history = std::max(history, entries);
}

Openings::Openings(Device& device, const Instance& instance, int lines, Room room)
    : device_(device),
      instance_(instance),
      most_(room.positions),
      positions_(Positions::shaped_for(instance.cells(), lines)),
      records_(std::size_t{2} * most_ * positions_.chunks + Chunk::overread),
      samples_(std::size_t{2} * most_),
      parents_(room.history),
      placements_(room.history),
      device_rows_(instance.cells() + 1),
      device_tide_(1),
      histogram_(Tide::bins),
      inventory_(33 * positions_.used_words + 1),
      byte_weights_(std::size_t{4} * 256 * positions_.used_words),
      open_sides_(colour_count(instance)),
      groups_(device),
      charges_(device) {}

void Openings::visit_state(const BufferVisitor& visit) {
  visit("positions", records_, Keep::work);
  visit("samples", samples_, Keep::work);
  visit("parents", parents_, Keep::work);
  visit("placements", placements_, Keep::work);
  visit("rows of history", device_rows_, Keep::work);
  visit("tide", device_tide_, Keep::work);
  visit("histogram", histogram_, Keep::work);
  visit("inventory", inventory_, Keep::work);
  visit("weights of bytes", byte_weights_, Keep::work);
  visit("weights of open sides", open_sides_, Keep::work);
}

void Openings::begin(const Route& route, OpeningPlan plan) {
  route_ = &route;
  plan_ = std::move(plan);
  const auto depth = static_cast<int>(plan_.prefix.size());
  rows_ = {0};
  for (int row = 0; row < plan_.depth(); ++row)
    rows_.push_back(rows_.back() + (row < depth ? 1 : capacity(plan_.widths[row])));
  assert(rows_.back() <= parents_.size());
  device_rows_.write(0, rows_);
  positions_.records = records_.data() + half_for(depth) * positions_.chunks;
  positions_.count = 1;
  positions_.depth = expiry_ = depth;
  positions_.history = {parents_.data(), placements_.data(), device_rows_.data()};
  placements_made_ = 0;
  histogram_.zero();
  write_root();
}

void Openings::write_root() {
  std::vector<Chunk> record(positions_.chunks);
  const Position root(record.data(), positions_.used_words);
  root.lineage() = plan_.key;
  for (int depth = 0; const Placement placed : plan_.prefix) {
    const Route::Stop& stop = route_->stops[depth++];
    root.used()[piece_of(placed) / 32] |= 1U << piece_of(placed) % 32;
    root.frontier()[stop.row_line] = instance_.colour(placed, route_->ahead());
    root.frontier()[stop.column_line] = instance_.colour(placed, route_->above());
  }
  records_.write(half_for(positions_.depth) * positions_.chunks, record);
  parents_.write(0, std::vector<std::uint32_t>(plan_.prefix.size()));
  placements_.write(0, plan_.prefix);
}

Openings::Leftovers Openings::leftovers() {
  const int words = positions_.used_words;
  inventory_.zero();
  EVO_DISPATCH(take_inventory, device_, positions_,
               {lineage_bound(inventory_sample, positions_.count), inventory_.data(), inventory_.data() + words});
  const std::vector<std::uint32_t> counts = inventory_.read();
  Leftovers left;
  for (int piece = 0; piece < instance_.cells(); ++piece) {
    left.pieces.push_back((counts[piece / 32] >> piece % 32 & 1) != 0);
    left.shares.push_back(static_cast<float>(counts[words + piece]) /
                          static_cast<float>(std::max(counts.back(), 1U)));
  }
  return left;
}

void Openings::reweigh() {
  const Leftovers left = leftovers();
  if (plan_.outlook && positions_.depth > 0) plan_.outlook->revise(positions_.depth, left.shares);
  expiry_ = plan_.outlook ? plan_.outlook->expiry() : plan_.depth();
  const Tariff& tariff = tables_
                             .emplace(instance_, *route_, left.pieces,
                                      plan_.outlook ? plan_.outlook->tariff() : plan_.tariff, plan_.key)
                             .tariff();
  groups_sent_ = 0;
  byte_weights_.write(0, weights_by_byte(tariff.weights, byte_weights_.size()));
  open_sides_.write(0, std::vector<std::uint8_t>(tariff.open_sides.begin(), tariff.open_sides.end()));
}

void Openings::resample() {
  device_tide_.write(0, std::array{Tide{0, no_key<std::uint32_t>, 0, 0}});
  sample_below_ = lineage_bound(sample_size(plan_.widths[positions_.depth]), positions_.count);
  EVO_DISPATCH(
      weigh_positions, device_, positions_,
      {byte_weights_.data(), open_sides_.data(), static_cast<std::uint32_t>(tables_->tariff().break_price)},
      {samples_.data() + half_for(positions_.depth), sample_below_, device_tide_.data()});
  tide_ = device_tide_.read().front();
}

Growth Openings::next_step(Leniency leniency) {
  const int depth = positions_.depth;
  const std::uint32_t width = plan_.widths[depth];
  const std::uint32_t lists = tables_->lists_for(depth, leniency);
  if (std::exchange(groups_sent_, tables_->groups().size()) != tables_->groups().size()) {
    groups_.assign(tables_->groups());
    charges_.assign(tables_->charges());
  }
  Positions to = positions_;
  to.records = records_.data() + half_for(depth + 1) * positions_.chunks;
  to.count = capacity(width);
  return {.from = positions_,
          .to = to,
          .parents = parents_.data() + rows_[depth],
          .placements = placements_.data() + rows_[depth],
          .groups = groups_.data(),
          .charges = charges_.data(),
          .noise = static_cast<std::uint32_t>(
              Tariff::units(plan_.outlook && depth < route_->columns ? first_row_noise : plan_.noise)),
          .lists = lists,
          .colours = static_cast<std::uint32_t>(open_sides_.size()),
          .pieces = static_cast<std::uint32_t>(instance_.cells()),
          .row_line = route_->stops[depth].row_line,
          .column_line = route_->stops[depth].column_line,
          .allowance = plan_.must_survive ? 0xFFFFU : plan_.breaks[depth],
          .most_breaks = static_cast<std::uint32_t>(most_penalty(leniency)),
          .sample = samples_.data() + half_for(depth),
          .sampled = tide_.sampled,
          .next = {samples_.data() + half_for(depth + 1), lineage_bound(sample_size(width), width),
                   device_tide_.data()},
          .floor = tide_.floor,
          .wanted = multiply_high(width, sample_below_) + 1,
          .histogram = histogram_.data()};
}

// The children that are too many are counted, and so the cut is lowered alike on every device.
Tide Openings::grow(Growth step) {
  for (;; step.wanted = step.wanted * 3 / 4) {
    EVO_DISPATCH(grow_positions, device_, step);
    const Tide tide = device_tide_.read().front();
    if (tide.count <= step.to.count) return tide;
    if (step.wanted == 0) return {};
  }
}

bool Openings::extend() {
  const int depth = positions_.depth;
  if (depth >= plan_.depth() || (depth >= plan_.may_end_from && positions_.count <= plan_.few)) return false;
  const bool stale = depth == expiry_;
  if (stale) reweigh();
  if (stale || tide_.sampled < std::min(positions_.count, sample_size(plan_.widths[depth])) / 4 + 1) resample();

  const bool may_break = plan_.must_survive || plan_.breaks[depth] > 0;
  const bool affordable = tables_->tariff().break_price <= Tariff::units(dearest_break);
  Growth step = next_step(may_break && affordable ? Leniency::one_break : Leniency::match);
  Tide tide = grow(step);
  if (may_break && tide.count <= (plan_.must_survive ? positions_.count / starving_share : 0)) {
    step = next_step(Leniency::any_break);
    tide = grow(step);
  }
  if (tide.count == 0) return false;
  tide_ = tide;
  sample_below_ = step.next.below;
  positions_.records = step.to.records;
  positions_.count = tide.count;
  ++positions_.depth;
  placements_made_ += tide.count;
  return true;
}

}  // namespace evo::eternity
