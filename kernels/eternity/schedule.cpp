// The model uses only + − × ÷ and square roots, so every machine plans the same schedule.
#include "kernels/eternity/schedule.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace evo::eternity {
namespace {

constexpr int longest_planned_end = 16;
constexpr int plain_end_game = 11;       // under a schedule that was given
constexpr double end_game_share = 0.05;  // of the placements
constexpr double break_cost = 2;         // in placements: a long list is searched for each piece that is placed
constexpr double few_boards = 30;        // they come in bursts
constexpr double huge = 1e280;

// The chance that two sides match: on an edge between two pieces of the frame, and on any other.
std::array<double, 2> match_chances(const Instance& instance, const std::vector<int>& sides_left) {
  std::array<std::vector<double>, 2> counts{std::vector<double>(most_colours), std::vector<double>(most_colours)};
  for (const Edges& piece : instance.pieces) {
    for (int side = 0; side < sides; ++side) {
      const bool on_frame = piece[(side + 1) % sides] == rim || piece[(side + 3) % sides] == rim;
      if (piece[side] != rim) ++counts[on_frame ? 0 : 1][piece[side]];
    }
  }
  std::array<double, 2> chances{};
  for (int kind = 0; kind < 2; ++kind) {
    double total = 0;
    double pairs = 0;
    for (std::size_t colour = 1; colour < sides_left.size(); ++colour) {
      const double left =
          sides_left[colour] * counts[kind][colour] / std::max(counts[0][colour] + counts[1][colour], 1.0);
      total += left;
      pairs += left * std::max(left - 1, 0.0);
    }
    chances[kind] = pairs > 0 ? std::min(pairs / (total * (total - 1)), 1.0) : 1;
  }
  return chances;
}

}  // namespace

MismatchSchedule schedule_from(const std::vector<int>& depths, int cells, int slack) {
  MismatchSchedule schedule{std::vector<int>(cells), cells - std::min(plain_end_game, cells / 4)};
  for (int depth = 0; depth < cells; ++depth) {
    schedule.breaks[depth] =
        static_cast<int>(std::ranges::count_if(depths, [&](int from) { return from <= depth; }));
    if (depth >= schedule.end_game) schedule.breaks[depth] = static_cast<int>(depths.size()) + slack;
  }
  return schedule;
}

TreeModel::TreeModel(const Instance& instance, const Route& route, const std::vector<int>& sides_left) {
  const std::array chances = match_chances(instance, sides_left);
  const auto sort_of = [&](int cell) {  // cells of one sort take the same pieces
    return instance.turnable || !instance.framed ? rims_needed(instance, cell) : rim_sides(instance, cell);
  };
  std::array<int, 1 << sides> loose{};  // by sort, clues aside
  for (int cell = 0; cell < instance.cells(); ++cell) loose[sort_of(cell)] += instance.clues[cell] == empty;

  for (const Route::Stop& stop : route.stops) {
    const int rims = rims_needed(instance, stop.cell);
    const auto on_frame = [&](int side) {
      return rims > 0 && rims_needed(instance, neighbour_of(instance, stop.cell, side)) > 0;
    };
    const auto chance_on = [&](int side) { return chances[on_frame(side) ? 0 : 1]; };
    const auto has_clue = [&](int cell) { return cell != Route::outside && instance.clues[cell] != empty; };
    // A side towards a clue was matched when the piece before the clue was chosen.
    const auto fit_on = [&](int side, int depth) {
      return depth == Route::outside || has_clue(stop.cell) ? 1 : chance_on(side);
    };

    const int turns = rims == 0 && instance.turnable ? sides : 1;
    double pieces = has_clue(stop.cell) ? 1 : loose[sort_of(stop.cell)]-- * turns;
    for (const int side : {route.ahead(), route.above()}) {
      if (!has_clue(stop.cell) && has_clue(neighbour_of(instance, stop.cell, side))) pieces *= chance_on(side);
    }
    const double behind = fit_on(route.behind, stop.behind);
    const double below = fit_on(route.below, stop.below);
    const double miss_behind = pieces * (1 - behind) * below;
    const double miss_below = pieces * behind * (1 - below);
    choices_.push_back({{pieces * behind * below, miss_behind + miss_below, pieces * (1 - behind) * (1 - below)},
                        (behind < 1 && !on_frame(route.behind) ? miss_behind : 0) +
                            (below < 1 && !on_frame(route.below) ? miss_below : 0)});
  }
}

TreeModel::Peak TreeModel::peak() const {
  // On a large board the count would overflow, so it is kept as a ratio to the highest so far.
  Peak peak{0, 1};
  double ratio = 1;
  for (int depth = 1; const Choices& choices : choices_) {
    ratio *= choices.by_breaks[0];
    if (ratio > 1) {
      peak = {depth, std::min(peak.boards * ratio, huge)};
      ratio = 1;
    }
    ++depth;
  }
  return peak;
}

std::vector<double> TreeModel::boards_by_depth(int mismatches) const {
  std::vector<double> by_spent(mismatches + 1), by_depth{1};
  by_spent[0] = 1;
  for (const Choices& choices : choices_) {
    for (int spent = mismatches; spent >= 0; --spent) {
      double count = 0;
      for (int more = 0; more <= std::min(spent, 2); ++more)
        count += by_spent[spent - more] * choices.by_breaks[more];
      by_spent[spent] = std::min(count, huge);
    }
    by_depth.push_back(std::accumulate(by_spent.begin(), by_spent.end(), 0.0));
  }
  return by_depth;
}

double TreeModel::size(int mismatches) const {
  const std::vector<double> boards = boards_by_depth(mismatches);
  return std::accumulate(boards.begin(), boards.end(), 0.0);
}

// Backward, since on a large board the counts themselves would overflow.
double TreeModel::placements_per_solution() const {
  double boards = 1, placements = 0;  // for each perfect board
  for (const auto& choices : std::views::reverse(choices_)) {
    placements += boards;
    boards = std::min(boards / std::max(choices.by_breaks[0], 1 / huge), huge);
  }
  return std::min(placements, size(0));
}

// What a board is worth: `reward` for each finished board that it leads to, less the placements on the way. A
// mismatch is allowed wherever the board that it makes is worth its own placement.
double TreeModel::worth_of_start(int start, int aim, double reward, std::vector<int>& breaks) const {
  std::vector<double> worth(aim + 1, reward);
  for (int depth = static_cast<int>(choices_.size()) - 1; depth >= start; --depth) {
    const Choices& choices = choices_[depth];
    breaks[depth] = 0;
    for (int spent = 0; spent <= aim; ++spent) {
      const double broken = spent < aim ? std::max(worth[spent + 1] - break_cost, 0.0) : 0;
      if (broken > 0) breaks[depth] = spent + 1;
      worth[spent] =
          std::clamp(choices.by_breaks[0] * (worth[spent] - 1) + choices.one_inner_break * broken, -huge, huge);
    }
  }
  return worth[0];
}

TreeModel::Forecast TreeModel::forecast(int start, const MismatchSchedule& schedule) const {
  std::vector<double> boards(schedule.breaks.back() + 1);
  boards[0] = 1;
  double total = 0;
  const double long_list_cost = static_cast<double>(choices_.size()) - start;
  for (int depth = start; depth < std::ssize(choices_); ++depth) {
    const Choices& choices = choices_[depth];
    const std::array ways = depth >= schedule.end_game
                                ? choices.by_breaks
                                : std::array{choices.by_breaks[0], choices.one_inner_break, 0.0};
    for (int spent = schedule.breaks[depth]; spent >= 0; --spent) {
      if (depth >= schedule.end_game && spent + 2 <= schedule.breaks[depth])
        total += boards[spent] * long_list_cost;
      double count = 0;
      for (int more = 0; more <= std::min(spent, 2); ++more) count += boards[spent - more] * ways[more];
      total += boards[spent] = std::min(count, huge);
    }
  }
  return {total, std::accumulate(boards.begin(), boards.end(), 0.0)};
}

// Boards per placement are greatest at the reward that makes a start just worth its cost.
MismatchSchedule TreeModel::without_end_game(int start, double start_cost, int aim) const {
  const auto cells = static_cast<int>(choices_.size());
  MismatchSchedule schedule{std::vector<int>(cells), cells};
  double low = 1;
  double high = huge;
  for (int step = 0; step < 16; ++step) {
    const double reward = std::sqrt(low) * std::sqrt(high);
    (worth_of_start(start, aim, reward, schedule.breaks) < start_cost ? low : high) = reward;
  }
  worth_of_start(start, aim, high, schedule.breaks);
  std::inclusive_scan(schedule.breaks.begin(), schedule.breaks.end(), schedule.breaks.begin(),
                      [](int a, int b) { return std::max(a, b); });

  return schedule;
}

MismatchSchedule TreeModel::best_schedule(int start, double start_cost, int aim, int slack) const {
  const auto cells = static_cast<int>(choices_.size());
  MismatchSchedule schedule = without_end_game(start, start_cost, aim);
  const double affordable =
      (forecast(start, schedule).placements + start_cost) * (1 + end_game_share) - start_cost;
  for (MismatchSchedule longer = schedule; longer.end_game > std::max(start, cells - longest_planned_end);
       schedule = longer) {
    longer.breaks[--longer.end_game] = aim + slack;
    if (longer.end_game < cells - 1 && forecast(start, longer).placements > affordable) break;
  }
  return schedule;
}

int TreeModel::within_reach(int start, double start_cost, double starts, int most) const {
  int fewest = 0;
  while (fewest < most) {
    const int aim = (fewest + most) / 2;
    if (starts * forecast(start, without_end_game(start, start_cost, aim)).boards >= few_boards) {
      most = aim;
    } else {
      fewest = aim + 1;
    }
  }
  return most;
}

}  // namespace evo::eternity
