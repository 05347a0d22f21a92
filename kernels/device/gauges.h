// What benchmarks read from a device: its own clock, and the needs of the kernels that it has run.
#pragma once

#include <functional>
#include <map>

#include "kernels/device/device.h"

namespace evo {

// From the start of `work` to the end of all that it queues. A GPU measures this between two events on its stream.
double seconds_for(Device& device, const std::function<void()>& work);

// The most scratch that a block of each job kernel has asked of a GPU, by the mangled name of the kernel's type.
std::map<std::string, std::size_t> block_scratch(const Device& device);

// Whether this is a program standing in for a GPU, whose times mean nothing.
bool is_simulated(const DeviceInfo& device);

}  // namespace evo
