// What follows from a search's list of buffers.
#include "kernels/evolution/search.h"

#include <algorithm>
#include <stdexcept>

#include "kernels/device/error.h"
#include "kernels/evolution/ranks.h"

namespace evo {

Search::Search(Device& device, Ranks* ranks, std::uint32_t islands)
    : device_(device), ranks_(ranks != nullptr ? *ranks : alone()), islands_(ranks_.share(islands)) {
  if (islands < static_cast<std::uint32_t>(ranks_.count())) {
    throw std::invalid_argument("a search takes an island or more for each rank");
  }
}

std::size_t Search::bytes_needed() {
  std::size_t bytes = scratch_bytes();
  visit_state([&](std::string_view /*name*/, RawBuffer& buffer, Keep /*keep*/) { bytes += buffer.bytes(); });
  return bytes;
}

void Search::allocate() {
  const std::size_t needed = bytes_needed();
  const std::size_t free = device_.free_bytes();
  if (needed > free) {
    throw DeviceError("the search needs " + readable_bytes(needed) + " of memory, and " + device_.info().id +
                      " has " + readable_bytes(free) + " free; try a smaller --population, or --population fill");
  }
  visit_state([&](std::string_view /*name*/, RawBuffer& buffer, Keep keep) {
    buffer.allocate(device_);
    if (keep != Keep::work && keep != Keep::live) buffer.zero();
  });
}

void Search::run_until(const StopRules& stops) {
  const auto running = [&](const Summary& summary) { return stops.met_by(summary) == Stop::none; };
  do {
    advance({.stops = stops});
  } while (!is_exhausted() && std::ranges::any_of(summaries(), running));
}

}  // namespace evo
