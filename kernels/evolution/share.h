// Dividing numbered things, such as islands, among ranks.
#pragma once

#include <cstdint>

#include "kernels/device/bits.h"

namespace evo {

class Ranks;

struct Share {
  std::uint32_t first = 0;
  std::uint32_t count = 1;
  std::uint32_t total = 1;  // of all ranks

  [[nodiscard]] std::uint32_t end() const { return first + count; }
};

// The first ranks have one more, if they cannot all have as many.
inline Share share_of(std::uint32_t total, std::uint32_t rank, std::uint32_t ranks) {
  const std::uint32_t each = total / ranks;
  const std::uint32_t spare = total % ranks;
  return {rank * each + smaller(rank, spare), each + (rank < spare ? 1 : 0), total};
}

}  // namespace evo
