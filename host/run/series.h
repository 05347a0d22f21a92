// The same search over several seeds, and what they show together.
#pragma once

#include <optional>
#include <vector>

#include "host/run/driver.h"
#include "host/run/exit_status.h"

namespace evo {

struct Spread {
  double least = 0;
  double lower_quartile = 0;
  double median = 0;
  double upper_quartile = 0;
  double most = 0;
};

// Quartiles are interpolated between neighbours. There is none of no values.
std::optional<Spread> spread_of(std::vector<double> values);

// Of the runs that came to a stop of their own.
struct SeriesSummary {
  std::uint32_t runs = 0;
  std::uint32_t successes = 0;
  std::vector<double> scores;
  std::vector<double> seconds_to_success;  // of the successes alone
};

// Prints a line for each run and then the summary, and writes the best result of all. In a `directory`, which the
// caller owns, each run has its own, and those that have begun are resumed.
ExitStatus run_series(const Context& context, const Plan& plan, const RunDirectory* directory);

}  // namespace evo
