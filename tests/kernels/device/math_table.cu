// Tabulates the real functions on a device.
#include "kernels/device/launch.h"
#include "kernels/device/math.h"
#include "tests/kernels/device/math_table.h"

namespace evo::test {
namespace {

struct Tabulate {
  MathSample* samples;

  EVO_DEVICE void operator()(std::uint32_t item) const {
    MathSample& sample = samples[item];
    sample.logarithm = logarithm(sample.positive);
    sample.exponential = exponential(sample.power);
    sample.gaussian = gaussian(sample.word);
  }
};

}  // namespace

template <>
void tabulate<this_backend>(Device& device, MathSample* samples, std::uint32_t count) {
  for_each(device, count, Tabulate{samples});
}

}  // namespace evo::test
