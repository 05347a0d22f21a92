// What makes a player good, as a cost, and how surely an exam has measured it.
#pragma once

#include <cmath>

#include "kernels/evolution/summary.h"
#include "kernels/tetris/game.h"

namespace evo::tetris {

enum class Fitness : std::uint32_t {  // stored, where a narrower one would leave padding
  lines,                              // of a game
  score,                              // a game's points
  points,                             // per move
};

// A fitness of 0 costs this, and each unit of fitness takes off so many steps, down to 0.
inline constexpr Cost worst_cost = 4'000'000'000;
EVO_BOTH constexpr double steps_per_unit(Fitness fitness) { return fitness == Fitness::points ? 1e5 : 16; }

EVO_BOTH Cost cost_of(Fitness fitness, double value) {
  return worst_cost - static_cast<Cost>(smaller<double>(larger(value, 0.0) * steps_per_unit(fitness), worst_cost));
}

EVO_BOTH double earned(Fitness fitness, const Record& record) {
  return static_cast<double>(fitness == Fitness::lines ? record.lines : record.points);
}

// Over a stretch of pieces, whose last game is unfinished.
EVO_BOTH double fitness_of(Fitness fitness, const Record& record) {
  return earned(fitness, record) /
         static_cast<double>(fitness == Fitness::points ? record.pieces : record.deaths + 1);
}

// One player on fresh pieces: some stretches of equal length, each starting again whenever it loses. Games end at
// a nearly steady rate, so the number lost is taken as a Poisson count.
struct Exam {
  std::uint64_t generation = 0;
  std::uint64_t stretches = 0;
  Record total;
  std::uint64_t points_squared = 0;  // summed over the stretches
  Deal witness_deal;                 // of one more stretch, outside the totals
  Record witness;

  // With no game lost, the mean of a game is unknown, and this is the total.
  [[nodiscard]] double mean(Fitness fitness) const {
    const std::uint64_t over = fitness == Fitness::points ? total.pieces : total.deaths;
    return earned(fitness, total) / static_cast<double>(larger<std::uint64_t>(over, 1));
  }

  [[nodiscard]] double standard_error(Fitness fitness) const {
    if (fitness != Fitness::points)
      return mean(fitness) / std::sqrt(larger(static_cast<double>(total.deaths), 1.0));
    const auto count = static_cast<double>(stretches);
    const auto points = static_cast<double>(total.points);
    const double variance = (static_cast<double>(points_squared) - points * points / count) / (count - 1);
    return std::sqrt(larger(variance, 0.0) * count) / static_cast<double>(total.pieces);
  }

  // About three standard errors below the mean, so that a short and lucky exam does not beat a long one.
  [[nodiscard]] double rating(Fitness fitness) const {
    if (fitness == Fitness::points) return mean(fitness) - 3 * standard_error(fitness);
    const double root = std::sqrt(static_cast<double>(total.deaths)) + 1.5;
    return earned(fitness, total) / (root * root);
  }
};

}  // namespace evo::tetris
