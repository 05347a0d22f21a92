// Every rank polishes all of the boards, which is little work, so that they need not meet again.
#include "kernels/eternity/near_misses.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/eternity/start.h"
#include "kernels/evolution/ranks.h"

namespace evo::eternity {
namespace {

constexpr std::uint32_t most_walkers = 512;

// A step lasts as long as its slowest walker, which on a GPU is as long as a round of some hundred thousands. So
// steps are few, and walkers many.
constexpr double least_width = 1 << 18, width_per_step = 1 << 22, most_polishing_steps = 32;
constexpr double width_per_walker_step = 1 << 12;

bool comes_before(const Elite& one, const Elite& other) {
  return std::tie(one.cost, one.genome) < std::tie(other.cost, other.genome);
}

}  // namespace

NearMisses::NearMisses(Device& device, const Instance& instance)
    : instance_(instance),
      polisher_(device, instance, most, most_walkers),
      saved_(named("near misses", Keep::live), std::size_t{most} * instance.cells()) {
  add_part(polisher_);
}

void NearMisses::add(const Elite& board) {
  const auto place = std::ranges::lower_bound(boards_, board, comes_before);
  if (place == boards_.end() || place->genome != board.genome) boards_.insert(place, board);
  if (boards_.size() > most) boards_.pop_back();
}

NearMisses::Effort NearMisses::effort_after(double width) {
  if (width < least_width) return {};
  const double steps = std::min(std::ceil(width / width_per_step), most_polishing_steps);
  const double walkers = std::min<double>(width / width_per_walker_step / steps / most, most_walkers);
  return {static_cast<std::uint64_t>(steps), static_cast<std::uint32_t>(walkers)};
}

void NearMisses::begin_polishing(Ranks& ranks, std::uint64_t seed, Effort effort) {
  std::vector<std::byte> shared = genomes();
  shared.resize(ranks.announce(shared.size()));
  ranks.broadcast(shared, 0);
  assign(shared);
  steps_ = boards_.empty() || boards_.front().cost == 0 ? 0 : effort.steps;
  if (steps_ == 0) return;
  std::vector<Polisher::Start> starts;
  starts.reserve(boards_.size());
  for (const Elite& board : boards_) starts.push_back({&instance_, board.genes<Placement>()});
  polisher_.begin(starts, seed, effort.least_walkers);
}

bool NearMisses::polish(double seconds) {
  if (polisher_.steps() < steps_) polisher_.advance(seconds);
  return polisher_.steps() >= steps_;
}

std::vector<Elite> NearMisses::take_polished() {
  std::vector<Elite> boards = std::exchange(boards_, {});
  if (steps_ != 0) boards = polisher_.boards();
  std::ranges::sort(boards, comes_before);
  return boards;
}

void NearMisses::save() {
  const std::vector<std::byte> bytes = genomes();
  if (!bytes.empty()) saved_.write_bytes(0, bytes);
  saved_.set_live({0, bytes.size()});
}

void NearMisses::restore() {
  std::vector<std::byte> bytes(saved_.live().bytes);
  if (!bytes.empty()) saved_.read_bytes(0, bytes);
  assign(bytes);
}

std::vector<std::byte> NearMisses::genomes() const {
  std::vector<std::byte> bytes;
  for (const Elite& board : boards_) bytes.insert(bytes.end(), board.genome.begin(), board.genome.end());
  return bytes;
}

void NearMisses::assign(const std::vector<std::byte>& genomes) {
  const auto all = Elite::unpack<Placement>(genomes);
  boards_.clear();
  for (auto first = all.begin(); all.end() - first >= instance_.cells(); first += instance_.cells())
    boards_.push_back(fill_greedily(instance_, {first, first + instance_.cells()}));
}

}  // namespace evo::eternity
