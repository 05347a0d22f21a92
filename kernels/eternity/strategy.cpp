// The search's rules of thumb, in one place.
#include "kernels/eternity/strategy.h"

#include <algorithm>

#include "kernels/device/math.h"
#include "kernels/device/random.h"
#include "kernels/eternity/quota.h"
#include "kernels/eternity/start.h"

namespace evo::eternity {
namespace {

// Until rounds are this wide, an aim that was given waits.
constexpr std::uint64_t aimed_width = 1 << 20;

// Below this width, the tables of frontier terms for three sides would take longer than the round.
constexpr std::uint32_t least_width_for_triples = 2048;

// Where openings are few, the same ones would win every round unless chance had a large part.
constexpr double few_openings = 1e18;
constexpr float much_noise = 2;

// If a perfect board takes fewer placements than this, every other round looks for one; and the first, if it is
// easy.
constexpr double searchable_placements = 1e14;
constexpr double easy_placements = 1e7;
constexpr std::uint32_t first_easy_cap = 1 << 14;  // many short searches are luckier than a few long ones
constexpr std::uint32_t first_easy_width = 48;

// A round may search a whole tree of this many placements for each cell and each unit of its width.
constexpr double exhaustive_effort = 8;
constexpr std::uint32_t most_exhaustive_width = 1 << 17;

// The end game tries every piece in each of the last cells. After a beam it has only the fewest.
constexpr int longest_end_game = 12;
constexpr int shortest_end_game = 4;
constexpr int first_end_game = 2;  // with no good board to beat, a longer one would try everything

// The record method. Its costs are in placements.
constexpr std::uint32_t first_cap = 256;
constexpr std::uint32_t cap_growth = 4;
constexpr double placements_per_start = 2000;  // on the way to each board that is ready for mismatches
constexpr double start_cost = 20;
constexpr int quota_colours_left = 8;  // one side in this many outlasts the quota
constexpr int first_distrust = 2;      // the first round must not fail
constexpr int loosening = 2;           // of the aim, for each round that found nothing better

enum Purpose : std::uint8_t { for_openings = 0, for_finishers = 2, for_choice = 3, for_trial = 6 };

std::uint32_t grown(std::uint64_t size, std::uint32_t factor, std::uint64_t rounds, std::uint32_t most) {
  for (; rounds > 0 && size < most; --rounds) size *= factor;
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(size, most));
}

// A long one is cut back by a different amount each round, or all would have the same openings.
std::vector<Placement> cut_back(const std::vector<Placement>& prefix, int depth, std::uint32_t key) {
  const int cut = static_cast<int>(multiply_high(scramble(key), std::uint32_t(depth / 3 + 1)));
  return {prefix.begin(), prefix.begin() + std::min<int>(prefix.size(), depth - std::max(cut, 1))};
}

int last_clue(const Instance& instance, const Route& route) {
  const auto has_clue = [&](const Route::Stop& stop) { return instance.clues[stop.cell] != empty; };
  return static_cast<int>(route.stops.rend() - std::find_if(route.stops.rbegin(), route.stops.rend(), has_clue));
}

}  // namespace

Strategy::Strategy(const Instance& instance, const RoundOptions& options)
    : instance_(instance),
      options_(options),
      ways_(best_ways(instance, options)),
      widths_(shape(), ways_.front().peak.depth, options) {
  if (options.record_method && options.quota > 0) quota_colours_ = quota_colours(instance);
  if (!quota_colours_.empty()) quota_ = quota_floors(instance, quota_colours_, options.quota);
}

// The routes that keep most of the user's board; then those with short rows; then those that are soonest past the
// clues, while every colour is still to be had.
std::vector<Strategy::Way> Strategy::ways_in(const Instance& instance, const RoundOptions& options, Order order) {
  std::vector<Way> ways;
  for (int orientation = 0; orientation < Route::orientations; ++orientation) {
    const Route route(instance, orientation, order);
    const TreeModel tree(instance, route, count_sides(instance));
    ways.push_back({route, tree, tree.peak(), tree.placements_per_solution(), {}});
    if (!options.from.empty() && options.keeps_prefix)
      ways.back().prefix = clean_prefix(instance, route, options.from);
  }
  const auto merit = [&](const Way& way) {
    return std::tuple(way.prefix.size(), -way.route.columns, -last_clue(instance, way.route));
  };
  const auto best = merit(std::ranges::max(ways, {}, merit));
  std::erase_if(ways, [&](const Way& way) { return merit(way) != best; });
  return ways;
}

std::vector<Strategy::Way> Strategy::best_ways(const Instance& instance, const RoundOptions& options) {
  constexpr double far_fewer = 100;
  const std::vector<Way> usual =
      ways_in(instance, options, options.record_method ? Order::blackwood : Order::even);
  const std::vector<Way> squares = ways_in(instance, options, Order::squares);
  const double placements = squares.front().placements_per_solution;
  const bool squares_win = placements < searchable_placements && options.breaks.empty() &&
                           far_fewer * placements < usual.front().placements_per_solution;
  return squares_win ? squares : usual;
}

Round::Room Strategy::room() const {
  int longest_leg = options_.record_method ? 1 : widths_.leg_length();
  for (const Way& way : ways_) longest_leg = std::max(longest_leg, plain_depth(way));
  return widths_.room(longest_leg);
}

// A high aim may never be met, so there must be a good board before it takes over.
bool Strategy::is_warming_up(std::uint64_t round) const {
  if (options_.record_method) return round < 8;
  const std::uint64_t full = std::min<std::uint64_t>(options_.population, aimed_width * options_.islands);
  return round < 2 || (options_.aim && widths_.of_round(round) < full);
}

bool Strategy::is_beam(std::uint64_t round, Bounds bounds) const {
  return !options_.record_method && aim(round, bounds) != 0 && !provable(round, bounds);
}

double Strategy::effort(std::uint64_t round) const {
  const double width = widths_.of_round(round);
  if (!options_.record_method) return width;
  return width * grown(first_cap, cap_growth, round, options_.restart) / instance_.cells();
}

double Strategy::effort_before(std::uint64_t round) const {
  constexpr std::uint64_t growing_rounds = 64;
  double sum = static_cast<double>(round - std::min(round, growing_rounds)) * effort(growing_rounds);
  for (std::uint64_t early = 0; early < std::min(round, growing_rounds); ++early) sum += effort(early);
  return sum;
}

bool Strategy::is_easy() const { return ways_.front().placements_per_solution < easy_placements; }

// At least every other round is left to the beam, and to what the user asked for.
bool Strategy::may_backtrack(std::uint64_t round) const {
  const bool obeys = !is_warming_up(round) && (options_.aim || !options_.breaks.empty());
  return !obeys && round % 2 == (is_easy() ? 0 : 1);
}

// The highest cost, short of the best, whose whole tree this round can afford. The lists never offer a piece that
// mismatches a later clue.
std::optional<Cost> Strategy::provable(std::uint64_t round, Bounds bounds) const {
  if (options_.record_method || !may_backtrack(round)) return std::nullopt;
  const bool has_clues = std::ranges::count(instance_.clues, empty) != instance_.cells();
  const Cost most = std::min<Cost>(bounds.best - 1, has_clues || round == 0             ? 0
                                                    : lists_hold_every_piece(instance_) ? no_cost
                                                                                        : 1);
  const double affordable = exhaustive_effort * widths_.of_round(round) * instance_.cells();
  std::optional<Cost> found;
  for (Cost cost = bounds.floor; cost <= most && way(round).tree.size(static_cast<int>(cost)) <= affordable;
       ++cost)
    found = cost;
  return found;
}

bool Strategy::plans_are_worth_trials() const { return ways_.front().peak.boards >= few_openings; }

std::uint32_t Strategy::key(std::uint64_t round, std::uint8_t purpose) const {
  return Random({.seed = options_.seed, .generation = round, .purpose = purpose}).word();
}

Cost Strategy::aim(std::uint64_t round, Bounds bounds) const {
  const bool obeys = !is_warming_up(round);
  if (obeys && !options_.breaks.empty()) return options_.breaks.size();
  if (bounds.floor == 0 && may_backtrack(round) && way(round).placements_per_solution < searchable_placements)
    return 0;
  const Cost aim = std::min(obeys ? options_.aim.value_or(no_cost) : no_cost, bounds.best - 1);
  return aim == 1 && least_by_parity(instance_, 1) > 1 ? 0 : aim;
}

std::optional<MismatchSchedule> Strategy::given_schedule(std::uint64_t round) const {
  if (options_.breaks.empty() || is_warming_up(round)) return std::nullopt;
  return schedule_from(options_.breaks, instance_.cells(), slack);
}

MeanFieldModel Strategy::model_of(const Plan& plan) const {
  const Plan genome{.route = plan.route, .genes = plan.genes};
  const auto known = std::ranges::find(recent_models_, genome, [](const auto& entry) { return entry.first; });
  if (known != recent_models_.end()) {
    std::rotate(known, known + 1, recent_models_.end());
    return recent_models_.back().second;
  }
  MeanFieldModel::Assumptions assumptions;
  for (int colour = 0; colour < most_colours; ++colour)
    assumptions.leanings.push_back(plan.gene(Plan::first_leaning + colour));
  assumptions.nats_per_break *= exponential(plan.gene(Plan::break_price));
  assumptions.upkeep *= exponential(plan.gene(Plan::upkeep));
  assumptions.first_break = options_.breaks.empty() ? 0 : std::ranges::min(options_.breaks);

  if (std::ssize(recent_models_) == std::ptrdiff_t{4} * PlanPopulation::most_plans)
    recent_models_.erase(recent_models_.begin());
  return recent_models_.emplace_back(genome, MeanFieldModel(instance_, way(plan.route).route, assumptions)).second;
}

float Strategy::worth_of(Plan plan) const {
  std::fill_n(plan.genes.begin(), Plan::first_leaning, 0);
  return model_of(plan).worth();
}

// All but its limits on mismatches, and its legs.
OpeningPlan Strategy::beam(const Plan& plan, std::uint32_t width, int depth, std::uint32_t key) const {
  const Way& way = this->way(plan.route);
  if (options_.opening_depth != 0) depth = std::min(depth, options_.opening_depth);
  OpeningPlan openings{.widths = widths_.rising(width, depth),
                       .prefix = cut_back(way.prefix, std::clamp(way.peak.depth, 1, depth), key),
                       .mean_field = model_of(plan),
                       .context = width < least_width_for_triples ? 1 : 2,
                       .noise = way.peak.boards < few_openings ? much_noise : 0,
                       .key = key};
  openings.single_side *= exponential(plan.gene(Plan::single_side));
  openings.pairing_scale *= exponential(plan.gene(Plan::pairing_scale));
  return openings;
}

// Unless a schedule is given, only the aim limits the mismatches: their price in the fitness keeps them late.
RoundPlan Strategy::beam_round(std::uint64_t round, Bounds bounds, const PlanPopulation& plans) const {
  const Cost best = bounds.best;
  const int cells = instance_.cells();
  const Plan& plan = plans.choose(key(round, for_choice));
  const std::uint32_t width = widths_.of_round(round);
  const std::optional<MismatchSchedule> given = given_schedule(round);
  const Cost aim = this->aim(round, bounds);
  const bool is_first = round == (is_easy() ? 1 : 0);

  const int depth = std::max(given ? given->end_game : cells - (is_first ? first_end_game : shortest_end_game), 1);
  OpeningPlan openings = beam(plan, width, depth, key(round, for_openings));
  openings.breaks = given ? given->breaks : std::vector<int>(cells, static_cast<int>(aim));
  openings.must_survive = is_first;
  openings.legs = widths_.legs(openings, options_.islands);

  const auto finish = [=, this](const Positions& starts) {
    FinishPlan finishing = end_game(aim, best, starts.depth, key(round, for_finishers));
    if (given) finishing.schedule = *given;
    return finishing;
  };
  return {&way(plan.route).route, std::move(openings), best == 0 ? nullptr : std::function(finish)};
}

RoundPlan Strategy::trial(const PlanPopulation& plans, std::uint32_t number, Cost best) const {
  const int cells = instance_.cells();
  const Plan& plan = plans.plans()[number];
  const std::uint32_t key = hash(this->key(plans.heats(), for_trial), number);
  const std::uint32_t width = std::min(PlanPopulation::trial_width, options_.population / options_.islands);
  OpeningPlan openings = beam(plan, width, cells - first_end_game, key);
  openings.breaks.assign(cells, static_cast<int>(trial_aim(best)));
  openings.legs = widths_.legs(openings, 1);
  return {&way(plan.route).route, std::move(openings),
          [=, this](const Positions& starts) { return end_game(trial_aim(best), best, starts.depth, key); }};
}

// Every piece is tried in every one of the last cells.
FinishPlan Strategy::end_game(Cost aim, Cost best, int depth, std::uint32_t key) const {
  const int cells = instance_.cells();
  const int exact = aim == 0 ? shortest_end_game : longest_end_game;
  MismatchSchedule schedule{std::vector<int>(cells, static_cast<int>(aim)), std::max(depth, cells - exact)};
  std::fill(schedule.breaks.end() - shortest_end_game, schedule.breaks.end(), aim + slack);
  return {.aim = aim,
          .schedule = std::move(schedule),
          .cap = options_.restart,
          .to_beat = best,
          .to_keep = options_.keep_below,
          .key = key};
}

// The openings of the record method, and of a search for the perfect board, which selection might shun. They end
// well before the depth at which boards with no mismatch are most numerous.
int Strategy::plain_depth(const Way& way) const {
  const int cells = instance_.cells();
  int depth = options_.record_method ? way.route.columns : (way.peak.depth - cells / 16) * 3 / 4;
  if (options_.opening_depth != 0) depth = options_.opening_depth;
  depth = std::max(depth, std::min<int>(way.prefix.size(), way.peak.depth));
  if (!options_.breaks.empty()) depth = std::min(depth, std::ranges::min(options_.breaks));
  return std::clamp(depth, 1, cells - 2);
}

// Its openings end while there is still room for all of them.
RoundPlan Strategy::exhaustive_round(std::uint64_t round, Cost aim, Cost best) const {
  constexpr double spare_room = 16;
  constexpr double most_cap = 4e9;
  const Way& way = this->way(round);
  const int cells = instance_.cells();
  const std::uint32_t width = std::min(widths_.of_round(round) / options_.islands, most_exhaustive_width);
  const std::vector<double> boards = way.tree.boards_by_depth(static_cast<int>(aim));
  int depth = 1;
  while (depth < std::min(widths_.leg_length(), cells - 2) && boards[depth + 1] * spare_room < width) ++depth;

  OpeningPlan openings{.widths = std::vector(depth, width),
                       .legs = {{.to = depth}},
                       .breaks = std::vector(cells, static_cast<int>(aim)),
                       .exhaustive = true,
                       .key = key(round, for_openings)};
  const double placements = spare_room * exhaustive_effort * widths_.of_round(round) * cells;
  const auto finish = [=, this](const Positions& starts) {
    return FinishPlan{.aim = aim,
                      .schedule = {std::vector(cells, static_cast<int>(aim)), 0},
                      .cap = static_cast<std::uint32_t>(std::min(placements / starts.count + 1, most_cap)),
                      .to_beat = best,
                      .to_keep = options_.keep_below,
                      .key = key(round, for_finishers)};
  };
  return {&way.route, std::move(openings), finish, aim};
}

RoundPlan Strategy::backtracking_round(const Summary& so_far, Bounds bounds) const {
  const std::uint64_t round = so_far.generations;
  const Cost best = bounds.best;
  if (const std::optional<Cost> aim = provable(round, bounds)) return exhaustive_round(round, *aim, best);
  const Way& way = this->way(round);
  const std::uint32_t width = widths_.of_round(round);
  std::uint32_t searches = options_.record_method ? width : Widths::early(width);
  if (!options_.record_method && is_easy()) searches = grown(first_easy_width, cap_growth, round, searches);
  OpeningPlan openings{.widths = std::vector(plain_depth(way), searches),
                       .may_end_early = true,
                       .breaks = std::vector<int>(instance_.cells()),
                       .noise = much_noise,
                       .key = key(round, for_openings)};
  openings.prefix = cut_back(way.prefix, openings.depth(), openings.key);
  for (const Edges& piece : instance_.pieces) {
    openings.fitness.weights.push_back(
        FitnessWeights::units(static_cast<float>(sides - sides_among(piece, quota_colours_))));
  }
  openings.legs = widths_.legs(openings, options_.islands);

  const auto finish = [=, this](const Positions& starts) {
    if (options_.record_method) return record_finish(so_far, bounds, starts);
    FinishPlan plan = end_game(0, best, starts.depth, key(round, for_finishers));
    if (is_easy()) plan.cap = grown(first_easy_cap, cap_growth, round, options_.restart);
    return plan;
  };
  return {&way.route, std::move(openings), best == 0 ? nullptr : std::function(finish)};
}

// Unless one is given, its schedule is for the best score that this round can be expected to reach.
FinishPlan Strategy::record_finish(const Summary& so_far, Bounds bounds, const Positions& starts) const {
  const std::uint64_t round = so_far.generations;
  FinishPlan plan = end_game(aim(round, bounds), bounds.best, starts.depth, key(round, for_finishers));
  plan.cap = grown(first_cap, cap_growth, round, options_.restart);
  if (!is_warming_up(round)) {  // a short search seldom meets the quota
    plan.quota_colours = quota_colours_;
    plan.quota = quota_;
  }
  if (const std::optional<MismatchSchedule> given = given_schedule(round)) {
    plan.schedule = *given;
    return plan;
  }
  std::vector<int> sides_left = count_sides(instance_);
  for (const Colour colour : plan.quota_colours) sides_left[colour] /= quota_colours_left;
  const TreeModel model(instance_, way(round).route, sides_left);
  const int start = std::max({starts.depth, static_cast<int>(plan.quota.size()), way(round).peak.depth});
  const double boards = starts.count * (plan.cap / placements_per_start);

  if (!options_.aim || is_warming_up(round)) {
    // The model may promise too much, so each barren round trusts it less.
    const std::uint64_t barren =
        round == 0 ? first_distrust : std::min<std::uint64_t>(round - so_far.best_generation, plan.aim);
    plan.aim =
        std::min<Cost>(plan.aim, model.within_reach(start, start_cost, boards, plan.aim) + loosening * barren);
  }
  plan.schedule = model.best_schedule(start, start_cost, static_cast<int>(plan.aim), slack);
  return plan;
}

}  // namespace evo::eternity
