// Leading the positions along a route.
#include "kernels/eternity/midgame.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/device/math.h"

namespace evo::eternity {
namespace {

constexpr int units_per_nat = 16;
constexpr int break_price = 9 * units_per_nat / 2;
constexpr int reweigh_every = 24;  // oftener, and the weights would favour the majority until it had no variety

// Added to a colour's count: always, to keep its logarithm finite; and for each corner that may still need it.
constexpr float least_sides = 0.5;
constexpr float sides_for_a_corner = 4;

constexpr std::uint32_t starving_share = 64;
constexpr std::uint32_t inventory_sample = 256;

// Enough to place the cut within the headroom, and few enough to cost little.
std::uint32_t sample_size(std::uint32_t width) { return std::clamp(width / 256, 128U, 8192U); }

std::uint32_t lineage_bound(std::uint32_t wanted, std::uint32_t of) {
  return static_cast<std::uint32_t>(std::uint64_t{no_key<std::uint32_t>} * std::min(wanted, of) / of);
}

// The openings' fitness, made linear about a typical position: a side is worth half the log of its colour's count.
// Only pieces of one kind ever compete for a cell, so the lightest of each kind weighs nothing.
std::vector<int> piece_weights(const Instance& instance, const Midgame::Leftovers& left) {
  const auto kind = [&](int piece) { return std::ranges::count(instance.pieces[piece], rim); };
  std::vector<float> counts = left.sides;
  for (int piece = 0; piece < instance.cells(); ++piece) {
    if (kind(piece) != 2 || !left.pieces[piece]) continue;
    for (const Colour colour : instance.pieces[piece]) counts[colour] += sides_for_a_corner;
  }
  std::vector<int> weights;
  std::array<int, 3> lightest{Charges::never, Charges::never, Charges::never};
  for (int piece = 0; piece < instance.cells(); ++piece) {
    float nats = 0;
    for (const Colour colour : instance.pieces[piece])
      nats += colour == rim ? 0 : logarithm(counts[colour] + least_sides) / 2;
    weights.push_back(static_cast<int>(std::lround(nats * units_per_nat)));
    lightest[kind(piece)] = std::min(lightest[kind(piece)], weights.back());
  }
  for (int piece = 0; piece < instance.cells(); ++piece)
    weights[piece] = std::min<int>(weights[piece] - lightest[kind(piece)], Charges::never - 1 - 2 * break_price);
  return weights;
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

Midgame::Midgame(Device& device, const Instance& instance, int lines, std::uint32_t most, int depths)
    : device_(device),
      instance_(instance),
      most_(most),
      depths_(depths),
      positions_(Positions::shaped_for(instance.cells(), lines)),
      records_(std::size_t{2} * most * positions_.chunks + Chunk::overread),
      samples_(std::size_t{2} * most),
      parents_(std::size_t{most} * depths),
      placements_(parents_.size()),
      device_tide_(1),
      histogram_(Tide::bins),
      inventory_(33 * positions_.used_words + 1),
      weights_(instance.cells()),
      byte_weights_(std::size_t{4} * 256 * positions_.used_words),
      groups_(device),
      charges_(device) {}

std::uint32_t Midgame::headroom(std::uint32_t width) { return width / (width < 1 << 18 ? 2 : 8) + 64; }

void Midgame::visit_state(const BufferVisitor& visit) {
  visit("positions", records_, Keep::work);
  visit("samples", samples_, Keep::work);
  visit("parents of positions", parents_, Keep::work);
  visit("placements of positions", placements_, Keep::work);
  visit("tide", device_tide_, Keep::work);
  visit("histogram", histogram_, Keep::work);
  visit("inventory", inventory_, Keep::work);
  visit("weights", weights_, Keep::work);
  visit("weights of bytes", byte_weights_, Keep::work);
}

void Midgame::begin(const Route& route, const OpeningsView& openings, MidgamePlan plan) {
  const int depth = openings.history.to;
  route_ = &route;
  plan_ = std::move(plan);
  // Openings that died young leave more depths to remember, so there is room for fewer positions.
  const auto fitted = [&](std::uint64_t size) {
    return plan_.depth - depth > depths_ ? size * depths_ / (plan_.depth - depth) : size;
  };
  plan_.width = std::max<std::uint32_t>(fitted(plan_.width), 1);
  placements_made_ = 0;
  positions_.records = records_.data() + std::size_t{most_} * positions_.chunks * (depth % 2);
  positions_.count = openings.count;
  positions_.opening = openings.history;
  positions_.midgame = {parents_.data(), placements_.data(), static_cast<std::uint32_t>(fitted(most_)), depth,
                        depth};
  histogram_.zero();
  EVO_DISPATCH(adopt_openings, device_, openings, positions_, plan_.key);
}

Midgame::Leftovers Midgame::leftovers() {
  const int words = positions_.used_words;
  inventory_.zero();
  EVO_DISPATCH(take_inventory, device_, positions_,
               {lineage_bound(inventory_sample, positions_.count), inventory_.data(), inventory_.data() + words});
  const std::vector<std::uint32_t> counts = inventory_.read();
  Leftovers left{{}, std::vector<float>(colour_count(instance_))};
  for (int piece = 0; piece < instance_.cells(); ++piece) {
    left.pieces.push_back((counts[piece / 32] >> piece % 32 & 1) != 0);
    for (const Colour colour : instance_.pieces[piece])
      left.sides[colour] += static_cast<float>(counts[words + piece]);
  }
  for (float& count : left.sides) count /= static_cast<float>(std::max(counts.back(), 1U));
  return left;
}

void Midgame::reweigh() {
  const Leftovers left = leftovers();
  const std::vector<int> weights = piece_weights(instance_, left);
  tables_.emplace(instance_, *route_, left.pieces, Tariff{.weights = weights, .break_price = break_price},
                  plan_.key);
  groups_sent_ = 0;
  weights_.write(0, std::vector<std::uint8_t>(weights.begin(), weights.end()));
  byte_weights_.write(0, weights_by_byte(weights, byte_weights_.size()));
}

void Midgame::resample() {
  device_tide_.write(0, std::array{Tide{0, no_key<std::uint32_t>, 0, 0}});
  Growth step = next_step(Leniency::match);
  step.next_sample = samples_.data() + std::size_t{most_} * (positions_.depth() % 2);
  step.sample_below = sample_below_ = lineage_bound(sample_size(plan_.width), positions_.count);
  EVO_DISPATCH(weigh_positions, device_, step, byte_weights_.data());
  tide_ = device_tide_.read().front();
}

Growth Midgame::next_step(Leniency leniency) {
  const int depth = positions_.depth();
  const std::uint32_t lists = tables_->lists_for(depth, leniency);
  if (std::exchange(groups_sent_, tables_->groups().size()) != tables_->groups().size()) {
    groups_.assign(tables_->groups());
    charges_.assign(tables_->charges());
  }
  const std::size_t next_half = std::size_t{most_} * ((depth + 1) % 2);
  Positions to = positions_;
  to.records = records_.data() + next_half * positions_.chunks;
  to.count = positions_.midgame.width;
  return {.from = positions_,
          .to = to,
          .groups = groups_.data(),
          .charges = charges_.data(),
          .weights = weights_.data(),
          .break_price = break_price,
          .lists = lists,
          .colours = static_cast<std::uint32_t>(colour_count(instance_)),
          .pieces = static_cast<std::uint32_t>(instance_.cells()),
          .row_line = route_->stops[depth].row_line,
          .column_line = route_->stops[depth].column_line,
          .allowance = leniency == Leniency::any_break ? 0xFFFFU : plan_.breaks[depth],
          .most_breaks = static_cast<std::uint32_t>(most_penalty(leniency)),
          .sample = samples_.data() + (most_ - next_half),
          .sampled = tide_.sampled,
          .next_sample = samples_.data() + next_half,
          .sample_below = lineage_bound(sample_size(plan_.width), plan_.width),
          .floor = tide_.floor,
          .wanted = multiply_high(plan_.width, sample_below_) + 1,
          .histogram = histogram_.data(),
          .tide = device_tide_.data()};
}

// The children that are too many are counted, and so the cut is lowered alike on every device.
Tide Midgame::grow(Growth step) {
  for (;; step.wanted = step.wanted * 3 / 4) {
    EVO_DISPATCH(grow_positions, device_, step);
    const Tide tide = device_tide_.read().front();
    if (tide.count <= step.to.count) return tide;
    if (step.wanted == 0) return {};
  }
}

bool Midgame::extend() {
  const int depth = positions_.depth();
  if (depth >= plan_.depth || (depth >= plan_.may_end_from && positions_.count <= plan_.few)) return false;
  const bool stale = (depth - positions_.midgame.from) % reweigh_every == 0;
  if (stale) reweigh();
  if (stale || tide_.sampled < std::min(positions_.count, sample_size(plan_.width)) / 4 + 1) resample();
  Growth step = next_step(plan_.breaks[depth] == 0 ? Leniency::match : Leniency::one_break);
  Tide tide = grow(step);
  if (plan_.must_survive && tide.count <= positions_.count / starving_share) {
    step = next_step(Leniency::any_break);
    tide = grow(step);
  }
  if (tide.count == 0) return false;
  tide_ = tide;
  sample_below_ = step.sample_below;
  positions_.records = step.to.records;
  positions_.count = tide.count;
  ++positions_.midgame.to;
  placements_made_ += tide.count;
  return true;
}

}  // namespace evo::eternity
