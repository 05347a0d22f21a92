// Measuring workloads on one CPU thread, on all, and on a GPU.
#pragma once

#include "bench/measure/findings.h"
#include "bench/measure/workloads.h"
#include "host/run/options.h"

namespace evo::bench {

// `options` names the GPU, or "cpu" for none, and the CPU's threads. A device stops short of the population whose
// run would take over `most_seconds`. With a simulated GPU, all take the small population alone. Throws
// DeviceError if a result fails its check, or if two devices differ.
Findings compare_devices(const std::vector<const Workload*>& workloads, const RunOptions& options,
                         double most_seconds);

}  // namespace evo::bench
