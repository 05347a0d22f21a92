// Summaries of a sample, and a test of whether two differ.
#pragma once

#include <optional>
#include <vector>

namespace evo {

struct Spread {
  double least = 0;
  double lower_quartile = 0;
  double median = 0;
  double upper_quartile = 0;
  double most = 0;
  double mean = 0;
  double deviation = 0;  // with n - 1 below the line, or 0 for one value
};

// Quartiles are interpolated between neighbours. There is none of no values.
std::optional<Spread> spread_of(std::vector<double> values);

// The two-sided p of Mann and Whitney's U, by the normal approximation, with corrections for ties and continuity.
double rank_test(const std::vector<double>& one, const std::vector<double>& other);

// Holm's correction of several tests' p, for having made them all.
std::vector<double> holm_adjusted(const std::vector<double>& chances);

}  // namespace evo
