// The beam's memory.
#include "kernels/sliding/beam.h"

namespace evo::sliding {

Beam::Beam(Device& device, std::uint32_t width, std::uint32_t offspring)
    : device_(device),
      costs_(std::size_t{width} * offspring),
      flags_(costs_.size()),
      survivors_(std::size_t{width} * std::max(offspring, 2U)),
      scalar_(1),
      hashes_(std::size_t{width} * 2),
      workspace_(device, width * offspring) {}

void Beam::visit_state(const BufferVisitor& visit) {
  visit("beam costs", costs_, Keep::work);
  visit("beam flags", flags_, Keep::work);
  visit("beam survivors", survivors_, Keep::work);
  visit("beam scalar", scalar_, Keep::work);
  visit("beam hashes", hashes_, Keep::work);
  visit("beam workspace", workspace_, Keep::work);
}

std::uint32_t Beam::keep_fittest(std::uint32_t places, std::uint32_t width) {
  EVO_DISPATCH(flag_fittest, device_, costs_.data(), places, width, scalar_.data(), flags_.data());
  device_.select(flags_.data(), places, survivors_.data(), scalar_.data(), workspace_.get());
  return std::min(scalar_.read().front(), width);
}

const std::uint8_t* Beam::flag_twins(std::uint32_t count) {
  const std::size_t half = hashes_.size() / 2;
  const Pairs pairs{hashes_.data(), survivors_.data()};
  const Pairs spare{pairs.keys + half, pairs.values + half};
  EVO_DISPATCH(flag_repeated_keys, device_, pairs, spare, count, workspace_.get(), flags_.data());
  return flags_.data();
}

}  // namespace evo::sliding
