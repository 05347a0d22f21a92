// What is measured: a subject, the generations that count, and the populations to try.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/measure/subjects.h"

namespace evo::bench {

struct Workload {
  std::string name;  // starts with its folder in kernels/
  std::string about;

  // For a simulator, it may be one whose tables are quicker to build.
  std::function<std::unique_ptr<Subject>(bool simulated)> subject;

  std::string unit;  // of work, in the plural
  double units_per_evaluation = 1;

  // The generations that are measured, and those before them, which bring the population to its usual state.
  std::uint64_t generations = 1;
  std::uint64_t lead_in = 0;
  std::uint32_t first_width = 0;  // of a population that starts narrow, and trebles until it is full

  std::uint32_t small = 0;  // the population for a simulator

  // The rest is for the report, which leaves out a workload with no usual population.
  std::uint32_t usual = 0;
  std::uint32_t least = 0;
  std::uint32_t most = 0;

  // The result to reach is that of the usual population after so many generations; 0 if there is none.
  std::uint64_t race_generations = 0;
  bool population_is_task = false;  // it counts puzzles, so a larger one is no quicker way to a result

  [[nodiscard]] std::uint64_t lead_in_for(std::uint32_t population) const;
};

// The workloads whose names start with `prefix`. Throws InputError if there are none.
std::vector<const Workload*> workloads_named(const std::string& prefix);

}  // namespace evo::bench
