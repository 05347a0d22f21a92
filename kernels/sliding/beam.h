// The selection of a beam search: of all extensions of a population, drop the duplicates and keep the fittest.
// The paths' own kernels score the extensions, and build those that survive.
#pragma once

#include "kernels/evolution/search.h"

namespace evo::sliding {

class Beam {
 public:
  // Room for `width` individuals, each with `offspring` places for extensions.
  Beam(Device& device, std::uint32_t width, std::uint32_t offspring);

  void visit_state(const BufferVisitor& visit);

  // To be filled in, a cost for each place; no_cost where there is no extension.
  [[nodiscard]] Cost* costs() const { return costs_.data(); }

  // Lists in survivors(), in order, at most `width` of the first `places`, none costlier than any left out but for
  // those that overflow the list. The cut is estimated from a sample, so a wide beam is a few percent under full.
  // Waits for the device, and returns how many are listed.
  std::uint32_t keep_fittest(std::uint32_t places, std::uint32_t width);
  [[nodiscard]] const std::uint32_t* survivors() const { return survivors_.data(); }

  // To be filled in, a hash for each individual. flag_twins() then returns a flag for each: whether an earlier one
  // has the same hash. The flags last until the next keep_fittest().
  [[nodiscard]] std::uint64_t* hashes() const { return hashes_.data(); }
  const std::uint8_t* flag_twins(std::uint32_t count);

 private:
  Device& device_;
  Buffer<Cost> costs_;
  Buffer<std::uint8_t> flags_;
  Buffer<std::uint32_t> survivors_;  // also the values of the sort of hashes
  Buffer<std::uint32_t> scalar_;     // the cut, and then the count
  Buffer<std::uint64_t> hashes_;     // two halves, which sorting swaps
  WorkspaceBuffer workspace_;
};

template <Backend>
void flag_fittest(Device& device, const Cost* costs, std::uint32_t places, std::uint32_t width, Cost* cut,
                  std::uint8_t* flags);

template <Backend>
void flag_repeated_keys(Device& device, Pairs pairs, Pairs spare, std::uint32_t count, Workspace workspace,
                        std::uint8_t* flags);

}  // namespace evo::sliding
