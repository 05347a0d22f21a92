// The sweeps of the mean-field model, whose derivation is in the header.
#include "kernels/eternity/mean_field.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "kernels/device/math.h"

namespace evo::eternity {
namespace {

constexpr int most_stages = 16;
constexpr float spare_sides = 1 / 64.F;  // of each colour for each cell, so that a stage never quite lacks one
constexpr float least_multiplier = 0.02F;

// How each of the iterations steps, and when it ends.
constexpr int first_sweeps = 40;  // the worth swings on the way, so it cannot show when they are enough
constexpr int revising_sweeps = 8;
constexpr float multiplier_gain = 0.3F;
constexpr float most_multiplier_step = 0.1F;
constexpr int most_demand_steps = 30;
constexpr float most_demand_step = 3;
constexpr float settled_count = 0.01F;
constexpr int log_fit_steps = 6;

constexpr float tiny = 1e-9F;
constexpr float never = -40;  // as log odds

// A placement's weights must add up to less than Charges::never, most of the time.
constexpr float heaviest_piece = 12;
constexpr float heaviest_side = 4;

constexpr float side_discount = 0.88F;  // found by trial

// In a loop of its own, a logarithm or an exponential is vectorised.
template <class Function>
std::vector<float> each(std::vector<float> values, Function function) {
  for (float& value : values) value = function(value);
  return values;
}

float entropy_term(float chance) { return -chance * logarithm(chance + tiny); }

// Each value's excess over the least in its class, in the weights' units.
std::vector<int> excesses(const std::vector<float>& values, const std::vector<int>& classes, float scale,
                          float most) {
  std::map<int, float> least;
  for (std::size_t i = 0; i < values.size(); ++i) {
    float& known = least.try_emplace(classes[i], values[i]).first->second;
    known = std::min(known, values[i]);
  }
  std::vector<int> units(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    units[i] = FitnessWeights::units(std::min((values[i] - least[classes[i]]) * scale, most));
  return units;
}

}  // namespace

std::vector<int> classify_colours(const Instance& instance) {
  std::vector<int> lead(colour_count(instance));
  for (const Edges& piece : instance.pieces) {
    for (int side = 0; side < sides; ++side)
      lead[piece[side]] += piece[(side + 1) % sides] == rim || piece[(side + 3) % sides] == rim ? 1 : -1;
  }
  for (int& sign : lead) sign = sign > 0 ? 1 : 0;
  lead[rim] = 0;
  return lead;
}

int MeanFieldModel::stage_length(const Route& route) { return route.columns * divide_up(route.rows, most_stages); }

MeanFieldModel::MeanFieldModel(const Instance& instance, const Route& route, Assumptions assumptions)
    : instance_(&instance),
      route_(&route),
      assumptions_(std::move(assumptions)),
      classes_(classify_colours(instance)) {
  for (const Edges& piece : instance.pieces) kinds_.push_back(static_cast<int>(std::ranges::count(piece, rim)));
  const int cells = instance.cells();
  for (int piece = 0; piece < cells; ++piece) pieces_of_kind_[kinds_[piece]].push_back(piece);
  const int length = stage_length(route);
  for (int from = 0; from < cells; from += length) {
    const float progress = static_cast<float>(from) / static_cast<float>(cells);
    Stage stage{.from = from,
                .to = std::min(from + length, cells),
                .multiplier = from + length < cells ? std::max(progress * progress, least_multiplier) : 1,
                .log_fit = {0},
                .taken = std::vector<float>(cells),
                .later = std::vector<float>(cells)};
    // What is plentiful at first is scarce at the end.
    for (std::uint32_t colour = 1; colour < classes_.size(); ++colour)
      stage.log_fit.push_back(assumptions_.leanings[colour] * (1 - 2 * progress));
    sum_log_fit(stage);
    survey(stage);
    stages_.push_back(std::move(stage));
  }
  settle(std::vector<float>(cells, 1), first_sweeps);
}

void MeanFieldModel::survey(Stage& stage) const {
  const bool has_frame_colours = std::ranges::count(classes_, 1) > 0;
  stage.cells = {};
  stage.edges = {};
  stage.clues.clear();
  for (int depth = stage.from; depth < stage.to; ++depth) {
    const int cell = route_->stops[depth].cell;
    const auto on_rim = [&](int side) { return neighbour_of(*instance_, cell, side % sides) == Route::outside; };
    if (instance_->clues[cell] != empty) {
      stage.clues.push_back(piece_of(instance_->clues[cell]));
    } else {
      ++stage.cells[rims_needed(*instance_, cell)];
    }
    for (const int side : {route_->behind, route_->below}) {
      if (!on_rim(side)) ++stage.edges[has_frame_colours && (on_rim(side + 1) || on_rim(side + 3))];
    }
  }
}

void MeanFieldModel::revise(int depth, std::vector<float> left, bool as_planned) {
  std::erase_if(stages_, [&](const Stage& stage) { return stage.to <= depth; });
  stages_.front().from = depth;
  survey(stages_.front());
  settle(std::move(left), as_planned ? revising_sweeps : first_sweeps);
}

const MeanFieldModel::Stage& MeanFieldModel::stage_at(int depth) const {
  return *std::ranges::upper_bound(stages_, std::min(depth, instance_->cells() - 1), {}, &Stage::to);
}

void MeanFieldModel::settle(std::vector<float> left, int sweeps) {
  for (const Placement clue : instance_->clues) {
    if (clue != empty) left[piece_of(clue)] = 0;
  }
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    worth_ = 0;
    std::vector<float> still_left = left;
    for (Stage& stage : stages_) worth_ += fill(stage, still_left);
    for (auto stage = std::ssize(stages_) - 1; stage > 0; --stage)
      value_before(stages_[stage], stages_[stage - 1].later);
  }
}

void MeanFieldModel::sum_log_fit(Stage& stage) const {
  const float* const log_fit = stage.log_fit.data();
  stage.piece_log_fit.resize(instance_->cells());
  std::ranges::transform(instance_->pieces, stage.piece_log_fit.begin(), [log_fit](const Edges& piece) {
    return log_fit[piece[north]] + log_fit[piece[east]] + log_fit[piece[south]] + log_fit[piece[west]];
  });
}

// That the stage takes each piece, if it is left.
std::vector<float> MeanFieldModel::log_odds_in(const Stage& stage) const {
  std::vector<float> log_odds(instance_->cells());
  const auto [inner, edge, corner] = stage.demand;
  const float multiplier = stage.multiplier;
  for (std::size_t piece = 0; piece < log_odds.size(); ++piece) {
    const float demand = kinds_[piece] == 0 ? inner : kinds_[piece] == 1 ? edge : corner;
    log_odds[piece] = demand + stage.piece_log_fit[piece] - stage.later[piece] / multiplier;
  }
  for (int kind = 0; kind < kinds; ++kind) {
    if (stage.cells[kind] != 0) continue;
    for (const int piece : pieces_of_kind_[kind]) log_odds[piece] = never;
  }
  return log_odds;
}

// The same as chances, once Newton's method has set the demand.
std::vector<float> MeanFieldModel::chances_in(Stage& stage, const std::vector<float>& left) const {
  const int pieces = instance_->cells();
  std::vector<float> chances(pieces, 1);
  if (stage.to == pieces) return chances;
  for (int step = 0; step < most_demand_steps; ++step) {
    chances = each(log_odds_in(stage), [](float log_odds) { return 1 / (1 + exponential(-log_odds)); });
    float worst = 0;
    for (int kind = 0; kind < kinds; ++kind) {
      if (stage.cells[kind] == 0) continue;
      float offered = 0, taken = 0, slope = 0;
      for (const int piece : pieces_of_kind_[kind]) {
        offered += left[piece];
        taken += left[piece] * chances[piece];
        slope += left[piece] * chances[piece] * (1 - chances[piece]);
      }
      const float wanted = std::min(static_cast<float>(stage.cells[kind]), offered * (1 - settled_count));
      const float error = logarithm((wanted + tiny) / (taken + tiny));
      worst = std::max(worst, std::abs(error));
      stage.demand[kind] +=
          std::clamp(error * (taken + tiny) / (slope + tiny), -most_demand_step, most_demand_step);
    }
    if (worst < settled_count) break;
  }
  return chances;
}

// Takes the stage's pieces from those that are left, and returns its part of the worth. A stage with ways to spare
// gets a lower multiplier, and so becomes more choosy.
float MeanFieldModel::fill(Stage& stage, std::vector<float>& left) const {
  const auto length = static_cast<float>(stage.to - stage.from);
  std::vector<float> counts(classes_.size(), spare_sides * length);
  const auto take = [&](int piece, float amount) {
    for (const Colour colour : instance_->pieces[piece]) counts[colour] += amount;
  };
  const float log_turns = instance_->turnable ? logarithm(sides) : 0;
  float ways = static_cast<float>(stage.cells[0]) * log_turns - assumptions_.upkeep * length;  // as a logarithm
  const std::vector<float> chances = chances_in(stage, left);
  const std::vector<float> entropies =
      each(chances, [](float chance) { return entropy_term(chance) + entropy_term(1 - chance); });
  for (int piece = 0; piece < instance_->cells(); ++piece) {
    ways += left[piece] * entropies[piece];
    take(piece, stage.taken[piece] = left[piece] * chances[piece]);
    left[piece] *= 1 - chances[piece];
  }
  for (const int piece : stage.clues) take(piece, 1);
  for (const int cells : stage.cells) ways -= entropy_term(static_cast<float>(cells)) + static_cast<float>(cells);
  float breaks = 0;
  ways += match_up(stage, std::move(counts), breaks);

  const float worth = stage.multiplier * ways - assumptions_.nats_per_break * breaks;
  if (stage.to < instance_->cells()) {
    const float step = std::clamp(-multiplier_gain * ways / length, -most_multiplier_step, most_multiplier_step);
    stage.multiplier = std::clamp(stage.multiplier * exponential(step), least_multiplier, 1.F);
  }
  return worth;
}

// Sets the log fit of each colour from the stage's counts of them. Returns the log of the chance that its edges
// match, but for the number of `breaks` that pay for themselves, which are never on the frame.
float MeanFieldModel::match_up(Stage& stage, std::vector<float> shares, float& breaks) const {
  const int colours = static_cast<int>(shares.size());
  std::array<float, classes> totals{};
  for (int colour = 1; colour < colours; ++colour) totals[classes_[colour]] += shares[colour];
  std::vector<float> fits(colours);
  for (int colour = 1; colour < colours; ++colour)
    fits[colour] = square_root(shares[colour] /= totals[classes_[colour]]);

  const auto inner_sum = [&](auto term) {
    float sum = 0;
    for (int colour = 1; colour < colours; ++colour)
      sum += classes_[colour] == 0 ? term(shares[colour] / fits[colour]) : 0;
    return sum;
  };
  // A side fits its own colour, and every other by a mismatch's odds: fit = odds × all + (1 - odds) × share / fit.
  const float price = assumptions_.nats_per_break / stage.multiplier;
  const float odds = stage.break_odds = stage.to > assumptions_.first_break ? exponential(-price) : 0;
  for (int step = 0; step < log_fit_steps && odds > tiny; ++step) {
    const float half = odds * inner_sum([](float offer) { return offer; }) / 2;
    for (int colour = 1; colour < colours; ++colour) {
      if (classes_[colour] == 0) fits[colour] = half + square_root(half * half + (1 - odds) * shares[colour]);
    }
  }
  if (odds > tiny)
    breaks = static_cast<float>(stage.edges[0]) * (1 - inner_sum([](float offer) { return offer * offer; }));

  float chance = breaks * price;
  for (int colour = 1; colour < colours; ++colour) {
    stage.log_fit[colour] = logarithm(fits[colour]);
    chance += static_cast<float>(2 * stage.edges[classes_[colour]]) * shares[colour] * stage.log_fit[colour];
  }
  sum_log_fit(stage);
  return chance;
}

// A piece is worth the better of being taken by this stage and being left by it, and a little more for the choice.
// Only differences within a kind matter, so each kind is kept near zero.
void MeanFieldModel::value_before(const Stage& stage, std::vector<float>& worth) const {
  if (stage.to == instance_->cells()) {
    worth = stage.piece_log_fit;
  } else {
    worth = each(each(log_odds_in(stage), [](float log_odds) { return exponential(log_odds); }),
                 [](float odds) { return logarithm(1 + odds); });
    std::ranges::transform(
        stage.later, worth, worth.begin(),
        [multiplier = stage.multiplier](float later, float gain) { return later + multiplier * gain; });
  }
  for (const std::vector<int>& pieces : pieces_of_kind_) {
    float sum = 0;
    for (const int piece : pieces) sum += worth[piece];
    const float mean = sum / static_cast<float>(std::max<std::size_t>(pieces.size(), 1));
    for (const int piece : pieces) worth[piece] -= mean;
  }
}

// In nats of this stage's choice. A side that it leaves open is for the next stage to match. The last stage takes
// all that is left, so there the weights only put the pieces that fit least readily first.
FitnessWeights MeanFieldModel::weights_at(int depth) const {
  const Stage& now = stage_at(depth);
  const Stage& next = stage_at(now.to);
  std::vector<float> misfit(next.log_fit.size());
  std::ranges::transform(next.log_fit, misfit.begin(), std::negate());
  std::vector<int> groups = classes_;
  groups[rim] = classes;
  return {.weights =
              excesses(&now == &next ? now.piece_log_fit : now.later, kinds_, 1 / now.multiplier, heaviest_piece),
          .open_sides = excesses(misfit, groups, side_discount * next.multiplier / now.multiplier, heaviest_side),
          .break_price = FitnessWeights::units(assumptions_.nats_per_break / now.multiplier)};
}

}  // namespace evo::eternity
