// Testing a whole group against a set of used pieces at once, where the set fits one AVX2 register.
#pragma once

#include "kernels/device/build.h"
#include "kernels/eternity/candidates.h"

#if defined(__AVX2__) && !defined(__CUDACC__)
#include <immintrin.h>
#define EVO_HAS_SIEVE 1

namespace evo::eternity {
inline namespace EVO_BUILD {

class Sieve {
 public:
  EVO_DEVICE explicit Sieve(const void* used) : used_(_mm256_loadu_si256(static_cast<const __m256i*>(used))) {}

  // Of the places whose charge is below `room`: a bit for each that holds a free piece, and the next bit for a
  // link.
  [[nodiscard]] EVO_DEVICE std::uint32_t affordable_places(const Group& group, Charges charges, std::uint32_t room,
                                                           std::uint32_t pieces) const {
    const __m128i piece = load(group) & _mm_set1_epi32((1 << Candidate::piece_bits) - 1);
    const __m128i affordable = _mm_sub_epi32(load(charges), _mm_set1_epi32(room));
    const __m128i link = _mm_cmpgt_epi32(piece, _mm_set1_epi32(pieces));
    return signs(_mm_andnot_si128(used_signs(piece) | link, affordable)) + 2 * signs(link & affordable);
  }

  // Writes each chosen candidate with `tag` and its charge after it, the last place first. All of the 32 bytes are
  // overwritten.
  EVO_DEVICE static void write_charged(void* to, const Group& group, Charges charges, std::uint32_t chosen,
                                       std::uint16_t tag) {
    store_pairs(to, picked(load(group), chosen),
                _mm256_slli_epi32(picked(load(charges), chosen), 16) | _mm256_set1_epi32(tag));
  }

 private:
  // Each chosen word twice over.
  EVO_DEVICE static __m256i picked(__m128i words, std::uint32_t chosen) {
    alignas(32) static constexpr auto orders = [] {
      std::array<std::array<int, 8>, 16> all{};
      for (int set = 0; set < 16; ++set) {
        for (int place = Group::size - 1, written = 0; place >= 0; --place) {
          for (int copy = 0; copy < 2 * (set >> place & 1); ++copy) all[set][written++] = place;
        }
      }
      return all;
    }();
    return _mm256_permutevar8x32_epi32(_mm256_castsi128_si256(words),
                                       *reinterpret_cast<const __m256i*>(&orders[chosen]));
  }

  EVO_DEVICE static void store_pairs(void* to, __m256i firsts, __m256i seconds) {
    _mm256_storeu_si256(static_cast<__m256i*>(to), _mm256_blend_epi32(firsts, seconds, 0xAA));
  }

  EVO_DEVICE static __m128i load(Charges charges) {
    return _mm_cvtepu8_epi32(_mm_cvtsi32_si128(static_cast<int>(charges.bytes)));
  }
  EVO_DEVICE static __m128i load(const Group& group) { return *reinterpret_cast<const __m128i*>(&group); }
  EVO_DEVICE static std::uint32_t signs(__m128i words) { return _mm_movemask_ps(_mm_castsi128_ps(words)); }

  // Only the low eight bits of each number count.
  [[nodiscard]] EVO_DEVICE __m128i used_signs(__m128i piece) const {
    const __m256i words = _mm256_permutevar8x32_epi32(used_, _mm256_castsi128_si256(_mm_srli_epi32(piece, 5)));
    return _mm_sllv_epi32(_mm256_castsi256_si128(words), _mm_andnot_si128(piece, _mm_set1_epi32(31)));
  }

  __m256i used_;
};

}  // namespace EVO_BUILD
}  // namespace evo::eternity

#endif
