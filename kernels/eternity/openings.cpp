// Leading the openings along a route.
#include "kernels/eternity/openings.h"

#include <algorithm>
#include <cmath>

namespace evo::eternity {
namespace {

constexpr int twin_check_every = 16;  // twins have the same future, so a late cull loses little

// Left to selection, the first row would use up a colour of the frame that the last corners need.
constexpr double first_row_noise = 2;

// With n sides of a colour left, f of them owed to the frontier, they can be matched up in n! / (n - f)! times
// (n - f - 1)!! ways. The log of that is log n! less half of log (n - f)!: a side weight of 1, and an edge weight
// of -1/2. But an opening has time to mend a poor frontier, and does best with weights that all but ignore it.
constexpr int side_weight = 7;
constexpr int edge_weight = Extension::full_weight / 2 - side_weight;

constexpr int most_demands = 20;
constexpr int rim_stock = Stock::one_begun - 1;

// A colour that runs out costs a mismatch, not the board; adding this to each count keeps its logarithm finite.
constexpr double spare_sides = 1.5;

std::vector<std::uint16_t> logarithms() {
  std::vector<std::uint16_t> logs(Extension::logs_size);
  for (std::size_t n = 0; n < logs.size(); ++n) {
    logs[n] = static_cast<std::uint16_t>(
        std::lround(std::log(static_cast<double>(n) + spare_sides) * Extension::per_nat));
  }
  return logs;
}

bool is_edge_of_clue(const Instance& instance, int cell, int side) {
  return instance.clues[cell] != empty || colour_of_clue_beside(instance, cell, side) >= 0;
}

}  // namespace

std::vector<int> count_sides(const Instance& instance) {
  std::vector<int> counts(colour_count(instance));
  for (const Edges& piece : instance.pieces) {
    for (const Colour colour : piece) ++counts[colour];
  }
  return counts;
}

Openings::Openings(Device& device, const Instance& instance, int lines, std::uint32_t most, int deepest)
    : device_(device),
      instance_(instance),
      colours_(colour_count(instance)),
      layout_(instance.cells(), colours_, lines),
      most_(most),
      beam_(device, most, Extension::offspring),
      records_(std::size_t{2} * most * layout_.chunks() + Chunk::overread),
      extensions_(std::size_t{most} * Extension::offspring),
      parents_(std::size_t{most} * deepest),
      placements_(parents_.size()),
      logs_(logarithms()),
      by_placement_(std::size_t{sides} * instance.cells()),
      demands_(std::size_t{sides} * instance.cells()),
      groups_(device) {}

void Openings::visit_state(const BufferVisitor& visit) {
  beam_.visit_state(visit);
  visit("openings", records_, Keep::work);
  visit("extensions", extensions_, Keep::work);
  visit("parents", parents_, Keep::work);
  visit("placements", placements_, Keep::work);
  visit("logarithms", logs_, Keep::work);
  visit("pieces", by_placement_, Keep::work);
  visit("demands", demands_, Keep::work);
}

void Openings::begin(const Route& route, OpeningPlan plan) {
  route_ = &route;
  plan_ = std::move(plan);
  depth_ = 0;
  count_ = 1;
  placements_made_ = 0;

  CandidateTables tables(instance_, route, std::vector(instance_.cells(), true), {}, 0);
  lists_.clear();
  for (int depth = 0; depth <= plan_.depth; ++depth) lists_.push_back(tables.lists_for(depth, Leniency::match));
  groups_.assign(tables.groups());

  std::vector<Candidate> by_placement(by_placement_.size());
  for (int placed = 0; placed < std::ssize(by_placement); ++placed) {
    by_placement[placed] =
        Candidate::of(placed, instance_.colour(placed, route.ahead()), instance_.colour(placed, route.above()),
                      sides - sides_among(instance_.pieces[piece_of(placed)], plan_.quota_colours));
  }
  by_placement_.write(0, by_placement);

  write_demands();
  write_root();
}

void Openings::write_demands() {
  std::vector<Colour> demands;
  demands_left_.resize(instance_.cells());
  for (int depth = instance_.cells() - 1; depth >= 0; --depth) {
    demands_left_[depth] = static_cast<int>(demands.size());
    const int cell = route_->stops[depth].cell;
    for (int side = 0; side < sides && instance_.clues[cell] == empty; ++side) {
      const int colour = colour_of_clue_beside(instance_, cell, side);
      if (colour > rim) demands.push_back(colour);
    }
  }
  demands_.write(0, demands);
}

void Openings::write_root() {
  std::vector<Chunk> root(layout_.chunks());
  OpeningLayout::use(root.data(), Candidate::blank_piece(instance_.cells()));
  std::vector<int> counts = count_sides(instance_);
  for (const Route::Stop& stop : route_->stops) {
    for (const int side : {route_->ahead(), route_->above()}) {
      const Placement clue = instance_.clues[stop.cell];
      const int colour =
          clue != empty ? instance_.colour(clue, side) : colour_of_clue_beside(instance_, stop.cell, side);
      if (colour > rim) counts[colour] -= 2;
    }
  }
  for (int colour = 0; colour < colours_; ++colour) {
    layout_.stocks(root.data())[colour].bits =
        colour == rim ? rim_stock : divide_up(std::max(counts[colour], 0), 2);
  }
  records_.write(0, root);
}

Chunk* Openings::half(int depth) const { return layout_.at(records_.data(), depth % 2 * most_); }

OpeningsView Openings::view() const {
  return {layout_, half(depth_), count_, {parents_.data(), placements_.data(), most_, 0, depth_}};
}

Extension::Cell Openings::cell_at(int depth) const {
  return {lists_[depth], route_->stops[depth].row_line, route_->stops[depth].column_line};
}

Extension Openings::next_step() {
  const Route::Stop& stop = route_->stops[depth_];
  const bool by_quota = !plan_.quota_colours.empty();
  const bool check_twins = depth_ % twin_check_every == twin_check_every - 1;
  if (check_twins) EVO_DISPATCH(hash_openings, device_, view(), beam_.hashes());
  const auto mask = [&](int side) -> std::uint8_t {
    return is_edge_of_clue(instance_, stop.cell, side) ? 0 : 0xFF;
  };
  return {
      .from = view(),
      .groups = groups_.data(),
      .by_placement = by_placement_.data(),
      .logs = logs_.data(),
      .demands = demands_.data(),
      .demand_count = by_quota ? 0 : std::min(demands_left_[depth_], most_demands),
      .pieces = static_cast<std::uint32_t>(instance_.cells()),
      .colours = static_cast<std::uint32_t>(colours_),
      .here = cell_at(depth_),
      .next = cell_at(depth_ + 1),
      .looks_ahead = depth_ + 1 < plan_.depth,
      .in_stock = {mask(route_->behind), mask(route_->below), mask(route_->ahead()), mask(route_->above())},
      .forced = depth_ < std::ssize(plan_.prefix) ? plan_.prefix[depth_] : empty,
      .side_weight = by_quota ? 0 : side_weight,
      .edge_weight = by_quota ? 0 : edge_weight,
      .quota_weight = by_quota ? Extension::per_nat : 0,
      .noise = static_cast<std::uint32_t>(
          (depth_ < route_->columns ? std::max(first_row_noise, plan_.noise) : plan_.noise) * Extension::per_nat),
      .key = hash(plan_.key, depth_),
      .twins = check_twins ? beam_.flag_twins(count_) : nullptr,
      .costs = beam_.costs(),
      .extensions = extensions_.data()};
}

bool Openings::extend() {
  if (depth_ == plan_.depth) return false;
  const Extension step = next_step();
  EVO_DISPATCH(score_extensions, device_, step);
  const std::uint32_t survivors = beam_.keep_fittest(count_ * Extension::offspring, plan_.width);
  if (survivors == 0) return false;
  EVO_DISPATCH(build_extensions, device_, step, beam_.survivors(), survivors, half(depth_ + 1));
  ++depth_;
  count_ = survivors;
  placements_made_ += survivors;
  return true;
}

}  // namespace evo::eternity
