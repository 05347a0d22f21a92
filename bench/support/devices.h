// Running a benchmark on each device.
#pragma once

#include <benchmark/benchmark.h>

#include <filesystem>
#include <functional>
#include <optional>

#include "kernels/device/device.h"

namespace evo::bench {

// Registers `name/cpu:1`, `name/cpu:all` and `name/cuda`. A std::exception from `body`, as from a result that
// fails its check, is reported in place of a time. Returns true, to initialise a constant with.
bool on_each_device(const std::string& name, const std::function<void(benchmark::State&, Device&)>& body) noexcept;

// A column of the seconds that each of `units` took, of which every iteration does as many.
benchmark::Counter seconds_per(double units);

// A file under EVOPUZZLE_DATASETS, if that is set.
std::optional<std::filesystem::path> dataset(const std::string& name);

}  // namespace evo::bench
