// What a comparison of devices found, and how it is shown.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernels/device/device.h"

namespace evo::bench {

// One workload on one device.
struct Showing {
  struct Finish {
    double seconds;
    std::uint32_t population;
  };

  std::map<std::uint32_t, double> rates{};  // units a second, by population
  std::optional<Finish> finish{};           // its quickest way to the result
};

struct Finding {
  std::string name;
  std::string about;
  std::string unit;
  std::string result{};             // that the devices raced to, if they did
  std::vector<Showing> showings{};  // in the order of the devices
};

struct Findings {
  static constexpr std::size_t one_thread = 0, all_threads = 1, gpu = 2;

  std::vector<DeviceInfo> devices;  // the last of the three may be missing
  std::string why_no_gpu{};
  std::vector<Finding> workloads{};
  double core_share = 1;  // the lone thread's CPU time, over its time by the clock

  [[nodiscard]] bool has_gpu() const { return devices.size() > gpu; }

  // If so, no time is shown.
  [[nodiscard]] bool simulated() const;
};

// The least population from which the GPU stays ahead of all the CPU's threads. Where the CPU was too slow to be
// measured, its best rate stands in.
std::optional<std::uint32_t> overtaking_population(const Finding& finding);

// The report, which links to the plot by this name.
std::string to_markdown(const Findings& findings, const std::string& plot_name);

// A chart for each workload, as an SVG file.
std::string to_plot(const Findings& findings);

}  // namespace evo::bench
