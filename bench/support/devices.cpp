// Opening each device for a benchmark.
#include "bench/support/devices.h"

#include <cstdlib>

#include "kernels/device/gauges.h"

namespace evo::bench {

bool on_each_device(const std::string& name,
                    const std::function<void(benchmark::State&, Device&)>& body) noexcept {
  const auto add = [&](const std::string& suffix, std::unique_ptr<Device> (*open)()) {
    const auto run = [=](benchmark::State& state) {
      try {
        const std::unique_ptr<Device> device = open();
        state.SetLabel(device->info().name + ", " + device->info().isa);
        body(state, *device);
        if (is_simulated(device->info())) state.SkipWithError("the result is right, but a simulator has no times");
      } catch (const std::exception& error) {
        state.SkipWithError(error.what());
      }
    };
    benchmark::RegisterBenchmark((name + suffix).c_str(), run)
        ->MeasureProcessCPUTime()
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  };
  add("/cpu:1", [] { return open_cpu(1); });
  add("/cpu:all", [] { return open_cpu(); });
  if (!list_gpus().gpus.empty()) add("/cuda", [] { return open_gpu(0); });
  return true;
}

benchmark::Counter seconds_per(double units) {
  return {units, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

std::optional<std::filesystem::path> dataset(const std::string& name) {
  const char* folder = std::getenv("EVOPUZZLE_DATASETS");
  if (folder == nullptr) return std::nullopt;
  return std::filesystem::path(folder) / name;
}

}  // namespace evo::bench
