// The operators on permutations, as a kernel applies them.
#pragma once

#include <array>

#include "kernels/device/device.h"

namespace evo::test {

struct PermutationSample {
  static constexpr int most_genes = 70;
  using Genome = std::array<std::uint8_t, most_genes>;

  int genes, one, other;
  Genome mother{}, father{};  // which the kernel creates, and then:
  Genome ordered{}, matched{}, swapped{}, reversed{}, inserted{};
};

template <Backend>
void apply_operators(Device& device, PermutationSample* samples, std::uint32_t count);

}  // namespace evo::test
