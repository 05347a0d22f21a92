// Words on the CPU, as the compiler's vector extensions; see kernels/device/lanes.h. The AVX builds count bits by
// table, and the portable one by arithmetic.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>
#include <utility>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "kernels/device/bits.h"
#include "kernels/device/build.h"

namespace evo {
inline namespace EVO_BUILD {

#if defined(__AVX512BW__)
inline constexpr int register_bytes = 64;
#elif defined(__AVX2__)
inline constexpr int register_bytes = 32;
#else
inline constexpr int register_bytes = 16;
#endif

template <class Lane>
struct VectorOf {
  using Type [[gnu::vector_size(register_bytes)]] = Lane;
};

template <class Lane>
using Lanes = typename VectorOf<Lane>::Type;

using Lanes16 = Lanes<std::int16_t>;
using Lanes32 = Lanes<std::int32_t>;

template <class Word>
using LaneOf = std::remove_cvref_t<decltype(std::declval<Word>()[0])>;

template <class Word>
inline constexpr int lane_count = sizeof(Word) / sizeof(LaneOf<Word>);

template <class Word>
EVO_DEVICE Word splat(std::int32_t value) {
  return Word{} + static_cast<LaneOf<Word>>(value);
}

template <class Word, class ValueOf>
EVO_DEVICE Word lanes_of(ValueOf value_of) {
  std::array<LaneOf<Word>, lane_count<Word>> values;
  for (int index = 0; index < lane_count<Word>; ++index)
    values[index] = static_cast<LaneOf<Word>>(value_of(index));
  return __builtin_bit_cast(Word, values);
}

template <class Word>
EVO_DEVICE std::int32_t lane(const Word& word, int index) {
  return word[index];
}

template <class Word>
EVO_DEVICE Word flag(Word holds) {
  return -holds;
}

template <class Word>
EVO_DEVICE bool any(Word word) {
#if defined(__AVX512BW__)
  return _mm512_test_epi32_mask(__m512i(word), __m512i(word)) != 0;
#elif defined(__AVX2__)
  return _mm256_testz_si256(__m256i(word), __m256i(word)) == 0;
#else
  const auto halves = Lanes<std::uint64_t>(word);
  return (halves[0] | halves[1]) != 0;
#endif
}

template <class Word>
EVO_DEVICE bool any_in_step(Word word) {
  return any(word);
}

namespace lanes_detail {

// Bits are counted byte by byte, and the bytes of a lane are added last.
using Bytes = Lanes<std::uint16_t>;

#ifdef __AVX2__
EVO_DEVICE Bytes ones_by_nibble(Bytes nibbles) {
  constexpr std::int64_t in_0_to_7 = 0x0302020102010100;
  constexpr std::int64_t in_8_to_15 = 0x0403030203020201;
#ifdef __AVX512BW__
  const __m512i table = _mm512_set4_epi64(in_8_to_15, in_0_to_7, in_8_to_15, in_0_to_7);
  return Bytes(_mm512_shuffle_epi8(table, __m512i(nibbles)));
#else
  const __m256i table = _mm256_set_epi64x(in_8_to_15, in_0_to_7, in_8_to_15, in_0_to_7);
  return Bytes(_mm256_shuffle_epi8(table, __m256i(nibbles)));
#endif
}
#endif

template <class Word>
EVO_DEVICE Bytes ones_by_byte(Word word) {
  auto bytes = Bytes(word);
#ifdef __AVX2__
  return ones_by_nibble(bytes & 0x0F0F) + ones_by_nibble(bytes >> 4 & 0x0F0F);
#else
  bytes -= bytes >> 1 & 0x5555;
  bytes = (bytes & 0x3333) + (bytes >> 2 & 0x3333);
  return (bytes + (bytes >> 4)) & 0x0F0F;
#endif
}

// Full adders first turn the words into one of units and half as many of twos, which saves most of the counting.
template <class Word, std::size_t Count>
EVO_DEVICE Bytes all_ones_by_byte(const std::array<Word, Count>& words) {
  static_assert(Count >= 1 && Count < 32, "a byte holds the count");
  if constexpr (Count == 1) {
    return ones_by_byte(words[0]);
  } else if constexpr (Count == 2) {
    return ones_by_byte(words[0]) + ones_by_byte(words[1]);
  } else {
    Word units = words[0];
    std::array<Word, Count / 2> twos;
    EVO_UNROLL
    for (std::size_t pair = 0; pair < Count / 2; ++pair) {
      const Word first = words[2 * pair + 1];
      const Word second = 2 * pair + 2 < Count ? words[2 * pair + 2] : Word{};
      twos[pair] = (first & second) | (units & (first ^ second));
      units ^= first ^ second;
    }
    return ones_by_byte(units) + 2 * all_ones_by_byte(twos);
  }
}

template <class Word>
EVO_DEVICE Word add_bytes(Bytes bytes) {
  const auto halves = Word((bytes & 0xFF) + (bytes >> 8));
  if constexpr (sizeof(LaneOf<Word>) == 2) {
    return halves;
  } else {
    return (halves & 0xFFFF) + (halves >> 16);
  }
}

}  // namespace lanes_detail

template <class Word>
EVO_DEVICE Word ones(Word word) {
  return lanes_detail::add_bytes<Word>(lanes_detail::ones_by_byte(word));
}

template <class Word, std::size_t Count>
EVO_DEVICE Word ones(const std::array<Word, Count>& words) {
  return lanes_detail::add_bytes<Word>(lanes_detail::all_ones_by_byte(words));
}

template <class Word>
EVO_DEVICE Word smear(Word word) {
  EVO_UNROLL
  for (std::size_t shift = 1; shift < 8 * sizeof(LaneOf<Word>); shift *= 2) word |= word >> shift;
  return word;
}

// What a CPU hoists it can keep on the stack, at little cost.
template <class Word>
EVO_DEVICE Word pinned(Word word) {
  return word;
}

// Beside a word of 16-bit lanes, it is two vectors: the even lanes and the odd.
template <class Word>
class Wide {
 public:
  template <class ValueOf>
  EVO_DEVICE static Wide of(ValueOf value_of) {
    Wide wide;
    for (int part = 0; part < parts; ++part) {
      wide.parts_[part] = lanes_of<Part>([&](int index) { return value_of(index * parts + part); });
    }
    return wide;
  }

  [[nodiscard]] EVO_DEVICE std::int32_t lane(int index) const { return parts_[index % parts][index / parts]; }

  // Adds a product. `amount` must not be negative.
  EVO_DEVICE void add(const Wide& factor, Word amount) {
    if constexpr (parts == 1) {
      parts_[0] += factor.parts_[0] * amount;
    } else {
      parts_[0] += factor.parts_[0] * (Part(amount) & 0xFFFF);
      parts_[1] += factor.parts_[1] * (Part(amount) >> 16);
    }
  }

  // Takes the other's value where that is eligible and greater, and returns where, as a comparison does.
  EVO_DEVICE Word raise_to(const Wide& other, Word eligible) {
    if constexpr (parts == 1) {
      const Word raised = eligible & (other.parts_[0] > parts_[0]);
      parts_[0] = raised ? other.parts_[0] : parts_[0];
      return raised;
    } else {
      const Part even = (Part(eligible) << 16 < 0) & (other.parts_[0] > parts_[0]);
      const Part odd = (Part(eligible) < 0) & (other.parts_[1] > parts_[1]);
      parts_ = {even ? other.parts_[0] : parts_[0], odd ? other.parts_[1] : parts_[1]};
      return Word((even & 0xFFFF) | (odd & ~0xFFFF));
    }
  }

 private:
  using Part = Lanes32;
  static constexpr int parts = lane_count<Word> / lane_count<Part>;

  std::array<Part, parts> parts_{};
};

}  // namespace EVO_BUILD
}  // namespace evo
