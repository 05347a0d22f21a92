// Running a workload once, against the device's clock. Every result is checked, outside the time.
#pragma once

#include "bench/measure/workloads.h"

namespace evo::bench {

struct Timing {
  double seconds = 0;
  double cpu_seconds = 0;
  double units = 0;
  std::size_t bytes = 0;
  std::uint64_t signature = 0;
  Cost cost = no_cost;  // the best; in a list, that of the puzzle which did worst
};

struct Window {
  std::uint64_t lead_in;  // generations, which are not timed
  std::uint64_t generations;
  double slice_seconds = Slice().seconds;
};

Timing time_window(const Workload& workload, Subject& subject, Device& device, std::uint32_t population,
                   const Window& window);

// From nothing, with memory to take and tables to build, until the stops are met. Nothing if that takes too long.
std::optional<Timing> time_race(Subject& subject, Device& device, std::uint32_t population, const StopRules& stops,
                                double most_seconds);

}  // namespace evo::bench
