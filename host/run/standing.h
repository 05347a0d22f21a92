// How far a run has come.
#pragma once

#include <optional>

#include "kernels/evolution/summary.h"

namespace evo {

// Over all its sittings: a checkpoint carries this from one to the next.
struct Standing {
  Summary summary{};
  double seconds = 0;
  double cpu_seconds = 0;
  double seconds_to_best = 0;

  [[nodiscard]] std::optional<double> mean_cost() const {
    if (summary.individuals == 0) return std::nullopt;
    return static_cast<double>(summary.cost_sum) / static_cast<double>(summary.individuals);
  }
};

}  // namespace evo
