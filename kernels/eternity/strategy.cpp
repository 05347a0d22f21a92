// The hunt's rules of thumb, in one place.
#include "kernels/eternity/strategy.h"

#include <algorithm>

#include "kernels/device/random.h"
#include "kernels/eternity/quota.h"
#include "kernels/eternity/start.h"

namespace evo::eternity {
namespace {

constexpr std::uint32_t first_width = 1024;
constexpr std::uint32_t cap_per_opening = 64;
constexpr std::uint32_t first_cap = 256;     // of the record method
constexpr std::uint32_t stunted_cap = 4096;  // for openings that died young, whose trees have no end

constexpr int first_distrust = 2;  // the first round must not fail
constexpr int loosening = 2;       // of the aim, for each round that found nothing better

// Selection keeps the tree of openings growing past the depth at which that of all boards peaks.
constexpr int cells_per_extra_depth = 13;

// Where openings are few, the same ones would win every round unless chance had a large part.
constexpr double few_openings = 1e18;
constexpr double little_noise = 0.03;
constexpr double much_noise = 1;

// What one cell of one opening costs, in the finishers' placements.
constexpr double opening_cell_cost = 5;
constexpr double quota_boards_cost = 2000;
constexpr double quota_start_cost = 20;  // of a board that has met the whole quota

std::uint32_t doubled(std::uint64_t first, std::uint64_t times, std::uint32_t most) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(first << std::min<std::uint64_t>(times, 32), most));
}

int last_clue(const Instance& instance, const Route& route) {
  const auto has_clue = [&](const Route::Stop& stop) { return instance.clues[stop.cell] != empty; };
  return static_cast<int>(route.stops.rend() - std::find_if(route.stops.rbegin(), route.stops.rend(), has_clue));
}

}  // namespace

Strategy::Strategy(const Instance& instance, const HuntOptions& options) : instance_(instance), options_(options) {
  if (options.record_method && options.quota > 0) quota_colours_ = quota_colours(instance);
  if (!quota_colours_.empty()) quota_ = quota_floors(instance, quota_colours_, options.quota);

  for (int orientation = 0; orientation < Route::orientations; ++orientation) {
    const Route route(instance, orientation);
    ways_.push_back({route, TreeModel(instance, route, count_sides(instance)).peak(), {}});
    if (!options.from.empty()) ways_.back().prefix = clean_prefix(instance, route, options.from);
  }
  // The routes that keep most of the user's board; then those with short rows; then those that are
  // soonest past the clues, while every colour is still to be had.
  const auto merit = [&](const Way& way) {
    return std::tuple(way.prefix.size(), -way.route.columns, -last_clue(instance, way.route));
  };
  const auto best = merit(std::ranges::max(ways_, {}, merit));
  std::erase_if(ways_, [&](const Way& way) { return merit(way) != best; });
  for (const Way& way : ways_) deepest_opening_ = std::max(deepest_opening_, opening_depth(way));
}

std::uint32_t Strategy::width(std::uint64_t round) const {
  return doubled(first_width, round, options_.population);
}

std::uint32_t Strategy::cap(std::uint64_t round) const {
  if (options_.record_method) return doubled(first_cap, round, options_.restart);
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(std::uint64_t{width(round)} * cap_per_opening, options_.restart));
}

bool Strategy::is_warming_up(std::uint64_t round) const { return round < (options_.record_method ? 16 : 3); }

int Strategy::opening_depth(const Way& way) const {
  const int cells = instance_.cells();
  int depth = options_.record_method ? way.route.columns : way.peak.depth + cells / cells_per_extra_depth;
  if (options_.opening_depth != 0) depth = options_.opening_depth;
  if (options_.record_method) depth = std::max(depth, std::min<int>(way.prefix.size(), way.peak.depth));
  if (!options_.breaks.empty()) depth = std::min(depth, std::ranges::min(options_.breaks));
  return std::clamp(depth, 1, cells - 2);
}

std::uint32_t Strategy::key(std::uint64_t round, std::uint8_t purpose) const {
  return Random({.seed = options_.seed, .generation = round, .purpose = purpose}).word();
}

OpeningPlan Strategy::opening_plan(std::uint64_t round) const {
  const Way& way = this->way(round);
  const int depth = opening_depth(way);
  // A long prefix is cut back by a different amount each round, or all would have the same openings.
  const int cut_back = static_cast<int>(multiply_high(key(round, 1), std::uint32_t(depth / 3 + 1)));
  const int kept = std::min<int>(way.prefix.size(), depth - cut_back);
  return {.width = width(round),
          .depth = depth,
          .may_end_from = options_.opening_depth != 0 ? depth : std::max(way.peak.depth, kept),
          .noise = options_.record_method || way.peak.boards < few_openings ? much_noise : little_noise,
          .key = key(round, 0),
          .prefix = {way.prefix.begin(), way.prefix.begin() + kept},
          .quota_colours = quota_colours_};
}

FinishPlan Strategy::finish_plan(const Summary& so_far, Cost best, const Openings& openings) const {
  const std::uint64_t round = so_far.generations;
  const OpeningsView view = openings.view();
  const bool stunted = view.depth < std::min(opening_depth(way(round)), way(round).peak.depth);
  FinishPlan plan{.aim = best - 1,
                  .quota_colours = quota_colours_,
                  .quota = quota_,
                  .cap = stunted ? std::min(cap(round), stunted_cap) : cap(round),
                  .to_beat = best,
                  .to_keep = options_.keep_below,
                  .key = key(round, 2)};
  if (!options_.breaks.empty() && !is_warming_up(round)) {
    plan.aim = options_.breaks.size();
    plan.schedule = schedule_from(options_.breaks, instance_.cells(), slack);
    return plan;
  }
  std::vector<int> sides_left = openings.sides_left();
  for (const Colour colour : quota_colours_) sides_left[colour] /= 8;
  const TreeModel model(instance_, route(round), sides_left);
  const int start = std::max<int>(view.depth, quota_.size());
  const double start_cost = start > view.depth
                                ? quota_start_cost
                                : opening_cell_cost * static_cast<double>(openings.placements()) / view.count;

  const double starts =
      start > view.depth ? static_cast<double>(view.count) * plan.cap / quota_boards_cost : view.count;

  // The model may promise too much, so each barren round trusts it less.
  const std::uint64_t barren =
      round == 0 ? first_distrust : std::min<std::uint64_t>(round - so_far.best_generation, plan.aim);
  plan.aim =
      std::min<Cost>(plan.aim, model.within_reach(start, start_cost, starts, plan.aim) + loosening * barren);
  if (options_.aim && !is_warming_up(round)) plan.aim = std::min(*options_.aim, best - 1);
  const auto target = static_cast<int>(plan.aim);
  plan.schedule = model.best_schedule(start, start_cost, target, slack);
  return plan;
}

}  // namespace evo::eternity
