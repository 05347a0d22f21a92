// The real functions: close to the standard library's, and the same bits everywhere.
#include "kernels/device/math.h"

#include <cmath>
#include <numbers>

#include "kernels/device/buffer.h"
#include "tests/kernels/device/math_table.h"
#include "tests/support/devices.h"

namespace evo::test {
namespace {

std::vector<MathSample> tabulated(Device& device) {
  std::vector<MathSample> samples{
      {1, 0, 0, 0, 0, 0}, {0x1p-126F, 0, -87, 0, ~0U, 0}, {3e38F, 0, 87, 0, 1U << 31, 0}};
  for (std::uint32_t i = 0; i < 5000; ++i) {
    const float positive = float_of(bits_of(i % 2 == 0 ? 0.5F : 0x1p-100F) + (hash(1, i) >> (i % 2 == 0 ? 8 : 2)));
    samples.push_back({positive, 0, (unit_uniform(hash(2, i)) - 0.5F) * 170, 0, hash(3, i) >> i % 24, 0});
  }
  Buffer<MathSample> buffer(samples);
  buffer.allocate(device);
  EVO_DISPATCH(tabulate, device, buffer.data(), samples.size());
  return buffer.read();
}

EVO_SUITE_ON_EVERY_DEVICE(MathOn);

TEST_P(MathOn, AgreesWithTheStandardLibrary) {
  for (const MathSample& sample : tabulated(device())) {
    const double log = std::log(double{sample.positive});
    ASSERT_NEAR(sample.logarithm, log, 3e-7 * std::abs(log)) << sample.positive;
    ASSERT_NEAR(sample.exponential / std::exp(double{sample.power}), 1, 3e-7) << sample.power;
    const double below = std::erfc(-sample.gaussian / std::numbers::sqrt2) / 2;
    ASSERT_NEAR(below / unit_uniform(sample.word), 1, 2e-5) << sample.word;
  }
}

TEST_P(MathOn, BitsArePinned) {
  std::uint64_t signature = 0;
  for (const MathSample& sample : tabulated(device())) {
    for (const float value : {sample.logarithm, sample.exponential, sample.gaussian}) {
      signature = hash64(signature, bits_of(value));
    }
  }
  EXPECT_EQ(signature, 12468229195574981573U);
}

TEST(Math, TheExponentialIsClamped) {
  EXPECT_EQ(exponential(1e30F), exponential(87));
  EXPECT_EQ(exponential(-1e30F), exponential(-87));
}

}  // namespace
}  // namespace evo::test
