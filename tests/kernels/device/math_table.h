// Arguments and values of the real functions.
#pragma once

#include "kernels/device/device.h"

namespace evo::test {

struct MathSample {
  float positive, logarithm;
  float power, exponential;
  std::uint32_t word;
  float gaussian;
};

template <Backend>
void tabulate(Device& device, MathSample* samples, std::uint32_t count);

}  // namespace evo::test
