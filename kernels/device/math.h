// Real functions that give the same bits on every device, because they use only + - × ÷ and the square root.
// Logarithm and exponential are good to about 3 parts in 10^7.
#pragma once

#include <cstdint>

#include "kernels/device/bits.h"

namespace evo {
namespace math_detail {

// ln 2 in two parts; a small whole number times the first is exact.
inline constexpr float ln2_high = 0.693359375F;
inline constexpr float ln2_low = -2.12194440e-4F;
inline constexpr int mantissa_bits = 23;

// Coefficients from the constant term up.
template <class... Rest>
EVO_BOTH float polynomial(float x, float constant, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return constant;
  } else {
    return constant + x * polynomial(x, rest...);
  }
}

}  // namespace math_detail

EVO_BOTH float square_root(float x) {
#ifdef __CUDA_ARCH__
  return __fsqrt_rn(x);
#else
  return __builtin_sqrtf(x);
#endif
}

// The natural logarithm of a positive, normal number.
EVO_BOTH float logarithm(float x) {
  using namespace math_detail;
  // x = m × 2^exponent with m from √½ to √2, and ln m = 2 artanh((m - 1) / (m + 1)).
  constexpr std::uint32_t root_of_half = 0x3F3504F3;
  const std::int32_t exponent = static_cast<std::int32_t>(bits_of(x) - root_of_half) >> mantissa_bits;
  const float m = float_of(bits_of(x) - (static_cast<std::uint32_t>(exponent) << mantissa_bits));
  const float s = (m - 1) / (m + 1);
  const float of_m = s * polynomial(s * s, 2.0F, 2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9);
  const auto twos = static_cast<float>(exponent);
  return twos * ln2_high + (twos * ln2_low + of_m);
}

// e^x, with x clamped to ±87, where the result is still a normal number.
EVO_BOTH float exponential(float x) {
  using namespace math_detail;
  constexpr float log2_of_e = 1.44269504F;
  constexpr int bias = 127;
  x = smaller(larger(x, -87.0F), 87.0F);
  const auto biased = static_cast<std::uint32_t>(x * log2_of_e + (bias + 0.5F));
  const float twos = static_cast<float>(biased) - bias;
  const float rest = x - twos * ln2_high - twos * ln2_low;
  return float_of(biased << mantissa_bits) *
         polynomial(rest, 1.0F, 1.0F, 1.0F / 2, 1.0F / 6, 1.0F / 24, 1.0F / 120, 1.0F / 720, 1.0F / 5040);
}

// A random word as a number strictly between 0 and 1.
EVO_BOTH float unit_uniform(std::uint32_t word) { return static_cast<float>(word >> 8 | 1) * 0x1p-24F; }

// A random word as a standard normal number, within ±5.3. It inverts the distribution, with the coefficients of
// M. Giles's approximation to erfinv, so that one word makes one number.
EVO_BOTH float gaussian(std::uint32_t word) {
  using math_detail::polynomial;
  constexpr float root_of_two = 1.41421356F;
  const float x = 2 * unit_uniform(word) - 1;
  const float w = -logarithm((1 - x) * (1 + x));
  const float ratio =
      w < 5 ? polynomial(w - 2.5F, 1.50140941F, 0.246640727F, -0.00417768164F, -0.00125372503F, 0.00021858087F,
                         -4.39150654e-6F, -3.5233877e-6F, 3.43273939e-7F, 2.81022636e-8F)
            : polynomial(square_root(w) - 3, 2.83297682F, 1.00167406F, 0.00943887047F, -0.0076224613F,
                         0.00573950773F, -0.00367342844F, 0.00134934322F, 0.000100950558F, -0.000200214257F);
  return root_of_two * ratio * x;
}

}  // namespace evo
