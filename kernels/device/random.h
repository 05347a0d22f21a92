// Counter-based random numbers: a stream depends on its name alone, never on who draws it or when.
#pragma once

#include <Random123/philox.h>

#include <cstdint>

#include "kernels/device/bits.h"

namespace evo {

// A probability in 31 bits, so that 0 and 1 are both exact.
class Chance {
 public:
  constexpr Chance() = default;
  constexpr explicit Chance(double probability)
      : threshold_(static_cast<std::uint32_t>(probability * double{1U << 31})) {}

  [[nodiscard]] EVO_BOTH bool hit_by(std::uint32_t random_word) const { return random_word >> 1 < threshold_; }

 private:
  std::uint32_t threshold_ = 0;
};

struct StreamName {
  std::uint64_t seed = 0;
  std::uint32_t island = 0;  // counted over all instances
  std::uint64_t generation = 0;
  std::uint32_t individual = 0;
  std::uint8_t purpose = 0;
};

// Philox4x32-10. A stream has 2^26 words. Threads of a team that draw alike get the same numbers; for a number
// per item, draw one word and use hash(word, item).
class Random {
 public:
  EVO_BOTH explicit Random(const StreamName& name)
      : key_{{static_cast<std::uint32_t>(name.seed),
              static_cast<std::uint32_t>((name.seed >> 32) + (name.generation >> 32))}},
        counter_{{std::uint32_t{name.purpose} << 24, name.individual, static_cast<std::uint32_t>(name.generation),
                  name.island}} {}

  EVO_BOTH std::uint32_t word() {
    if (left_ == 0) {
      block_ = philox4x32(counter_, key_);
      ++counter_.v[0];
      left_ = 4;
    }
    // Shifting the block keeps it in registers, where indexing would send it to local memory.
    const std::uint32_t next = block_.v[0];
    block_ = {{block_.v[1], block_.v[2], block_.v[3], 0}};
    --left_;
    return next;
  }

  EVO_BOTH std::uint64_t word64() {
    const std::uint64_t high = word();
    return high << 32 | word();
  }

  // From 0 to bound - 1, biased by less than bound / 2^32.
  EVO_BOTH std::uint32_t below(std::uint32_t bound) { return multiply_high(word(), bound); }

  EVO_BOTH bool happens(Chance chance) { return chance.hit_by(word()); }

 private:
  philox4x32_key_t key_;
  philox4x32_ctr_t counter_;
  philox4x32_ctr_t block_{};
  int left_ = 0;
};

// Puts `items` in a uniformly random order.
template <class T>
EVO_BOTH void shuffle(T* items, std::uint32_t count, Random& random) {
  for (std::uint32_t rest = count; rest > 1; --rest) {
    const std::uint32_t pick = random.below(rest);
    const T item = items[pick];
    items[pick] = items[rest - 1];
    items[rest - 1] = item;
  }
}

}  // namespace evo
