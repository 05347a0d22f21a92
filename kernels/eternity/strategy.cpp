// The hunt's rules of thumb, in one place.
#include "kernels/eternity/strategy.h"

#include <algorithm>

#include "kernels/device/random.h"
#include "kernels/eternity/quota.h"
#include "kernels/eternity/start.h"

namespace evo::eternity {
namespace {

constexpr std::uint32_t first_width = 4096;
constexpr std::uint32_t widening = 3;

// An opening costs about four times what a position does, and width repays less while the board is young.
constexpr std::uint32_t positions_per_opening = 8;
constexpr std::uint32_t least_openings = 1024;

// Where openings are few, the same ones would win every round unless chance had a large part.
constexpr double few_openings = 1e18;
constexpr double little_noise = 0.03;
constexpr double much_noise = 1;

// A tree of boards this narrow can be searched for the perfect one, and every other round is given to that.
constexpr double searchable_boards = 1e13;

// The end game takes over once few positions are left, within these numbers of cells from the end.
constexpr int longest_end_game = 12;
constexpr int shortest_end_game = 4;
constexpr std::uint32_t positions_per_end_game = 32;
constexpr int first_end_game = 2;  // with no good board to beat, a longer one would try everything

// The record method. Its costs are in placements.
constexpr std::uint32_t first_cap = 256;
constexpr std::uint32_t cap_growth = 4;
constexpr double placements_per_start = 2000;  // on the way to each board that is ready for mismatches
constexpr double start_cost = 20;
constexpr int quota_colours_left = 8;  // one side in this many outlasts the quota
constexpr int first_distrust = 2;      // the first round must not fail
constexpr int loosening = 2;           // of the aim, for each round that found nothing better

std::uint32_t grown(std::uint64_t size, std::uint32_t factor, std::uint64_t rounds, std::uint32_t most) {
  for (; rounds > 0 && size < most; --rounds) size *= factor;
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(size, most));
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
    const Route route(instance, orientation, options.record_method ? Order::blackwood : Order::even);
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
}

Strategy::Room Strategy::room() const {
  Room room{.lines = ways_.front().route.lines, .openings = openings_for(options_.population)};
  for (const Way& way : ways_) {
    room.opening_depths = std::max(room.opening_depths, opening_depth(way));
    if (options_.record_method) continue;
    room.midgame_depths = std::max(room.midgame_depths, instance_.cells() - opening_depth(way));
  }
  room.positions = options_.population + (options_.record_method ? 0 : Midgame::headroom(options_.population));
  return room;
}

std::uint32_t Strategy::width(std::uint64_t round) const {
  return grown(first_width, widening, round, options_.population);
}

std::uint32_t Strategy::openings_for(std::uint32_t width) const {
  return options_.record_method ? width : std::max(width / positions_per_opening, std::min(width, least_openings));
}

// A high aim may never be met, so there must be a good board before it takes over.
bool Strategy::is_warming_up(std::uint64_t round) const {
  if (options_.record_method) return round < 8;
  return round < 2 || (options_.aim && width(round) < options_.population);
}

// Openings end a little before the depth at which boards with no mismatch are most numerous.
int Strategy::opening_depth(const Way& way) const {
  const int cells = instance_.cells();
  int depth = options_.record_method ? way.route.columns : way.peak.depth - cells / 16;
  if (options_.opening_depth != 0) depth = options_.opening_depth;
  depth = std::max(depth, std::min<int>(way.prefix.size(), way.peak.depth));
  if (!options_.breaks.empty()) depth = std::min(depth, std::ranges::min(options_.breaks));
  return std::clamp(depth, 1, cells - 2);
}

std::uint32_t Strategy::key(std::uint64_t round, std::uint8_t purpose) const {
  return Random({.seed = options_.seed, .island = island_, .generation = round, .purpose = purpose}).word();
}

OpeningPlan Strategy::opening_plan(std::uint64_t round, Cost best) const {
  const Way& way = this->way(round);
  // Selection may shun the one perfect board, so the search for that leaves more to backtracking.
  const bool shallow = aim(round, best) == 0 && options_.opening_depth == 0 && !options_.record_method;
  const int depth = shallow ? std::max<int>(opening_depth(way) * 3 / 4, 1) : opening_depth(way);
  // A long prefix is cut back by a different amount each round, or all would have the same openings.
  const int cut_back = static_cast<int>(multiply_high(key(round, 1), std::uint32_t(depth / 3 + 1)));
  const int kept = std::min<int>(way.prefix.size(), depth - cut_back);
  return {.width = openings_for(width(round)),
          .depth = depth,
          .noise = options_.record_method || way.peak.boards < few_openings ? much_noise : little_noise,
          .key = key(round, 0),
          .prefix = {way.prefix.begin(), way.prefix.begin() + kept},
          .quota_colours = quota_colours_};
}

Cost Strategy::aim(std::uint64_t round, Cost best) const {
  const bool obeys = !is_warming_up(round);
  if (obeys && !options_.breaks.empty()) return options_.breaks.size();
  if (round % 2 == 1 && way(round).peak.boards < searchable_boards && !(obeys && options_.aim)) return 0;
  const Cost aim = std::min(obeys ? options_.aim.value_or(no_cost) : no_cost, best - 1);
  // If every colour has an even number of sides, no board has just one mismatch.
  const bool all_even = std::ranges::all_of(count_sides(instance_), [](int count) { return count % 2 == 0; });
  return aim == 1 && all_even ? 0 : aim;
}

std::optional<Schedule> Strategy::given_schedule(std::uint64_t round) const {
  if (options_.breaks.empty() || is_warming_up(round)) return std::nullopt;
  return schedule_from(options_.breaks, instance_.cells(), slack);
}

// Unless a schedule is given, only the aim limits the mismatches: their price in the fitness keeps them late.
MidgamePlan Strategy::midgame_plan(std::uint64_t round, Cost best) const {
  if (options_.record_method || aim(round, best) == 0) return {.key = key(round, 3)};
  const int cells = instance_.cells();
  const std::optional<Schedule> given = given_schedule(round);
  return {.width = width(round),
          .depth = given ? given->end_game : cells - (round == 0 ? first_end_game : shortest_end_game),
          .may_end_from = round == 0 ? cells : cells - std::min(longest_end_game, cells / 4),
          .few = width(round) / positions_per_end_game,
          .breaks = given ? given->breaks : std::vector<int>(cells, static_cast<int>(aim(round, best))),
          .must_survive = round == 0,
          .key = key(round, 3)};
}

FinishPlan Strategy::finish_plan(const Summary& so_far, Cost best, const Positions& starts) const {
  const std::uint64_t round = so_far.generations;
  const int cells = instance_.cells();
  FinishPlan plan{
      .aim = aim(round, best),
      .cap = options_.record_method ? grown(first_cap, cap_growth, round, options_.restart) : options_.restart,
      .to_beat = best,
      .to_keep = options_.keep_below,
      .key = key(round, 2)};
  if (!is_warming_up(round)) {  // a short search seldom meets the quota
    plan.quota_colours = quota_colours_;
    plan.quota = quota_;
  }
  if (const std::optional<Schedule> given = given_schedule(round)) {
    plan.schedule = *given;
  } else if (options_.record_method) {
    plan_breaks(so_far, starts, plan);
  } else {
    const int exact = plan.aim == 0 ? shortest_end_game : longest_end_game;
    plan.schedule = {std::vector<int>(cells, static_cast<int>(plan.aim)), std::max(starts.depth(), cells - exact)};
    std::fill(plan.schedule.breaks.end() - shortest_end_game, plan.schedule.breaks.end(), plan.aim + slack);
  }
  return plan;
}

// The record method's schedule, for the best score that this round can be expected to reach.
void Strategy::plan_breaks(const Summary& so_far, const Positions& starts, FinishPlan& plan) const {
  const std::uint64_t round = so_far.generations;
  std::vector<int> sides_left = count_sides(instance_);
  for (const Colour colour : plan.quota_colours) sides_left[colour] /= quota_colours_left;
  const TreeModel model(instance_, route(round), sides_left);
  const int start = std::max({starts.depth(), static_cast<int>(plan.quota.size()), way(round).peak.depth});
  const double boards = starts.count * (plan.cap / placements_per_start);

  if (!options_.aim || is_warming_up(round)) {
    // The model may promise too much, so each barren round trusts it less.
    const std::uint64_t barren =
        round == 0 ? first_distrust : std::min<std::uint64_t>(round - so_far.best_generation, plan.aim);
    plan.aim =
        std::min<Cost>(plan.aim, model.within_reach(start, start_cost, boards, plan.aim) + loosening * barren);
  }
  plan.schedule = model.best_schedule(start, start_cost, static_cast<int>(plan.aim), slack);
}

}  // namespace evo::eternity
