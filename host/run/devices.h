// Choosing a device, and naming it.
#pragma once

#include <memory>
#include <string>

#include "host/run/options.h"
#include "kernels/device/device.h"

namespace evo {

// Throws InputError unless this is "auto", "cpu", "cuda" or "cuda:N".
void check_device_name(std::string_view name);

// The one that `options.device` names; "auto" is "cuda" if there is a GPU, and the ranks of a machine take its
// GPUs in turn. With `options.gentle`, it first lowers the process's priority, for good.
std::unique_ptr<Device> open_device(const RunOptions& options);

// The CPU, with `threads`, or else this rank's share of the cores.
std::unique_ptr<Device> open_own_cores(int threads);

// "cpu (AMD EPYC 9654, avx512, 2 threads)"
std::string readable_device(const DeviceInfo& device);

// What `devices` prints: the CPU and every GPU, as a table or as lines of JSON.
void print_devices(bool json);

}  // namespace evo
