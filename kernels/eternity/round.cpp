// A part is a pure function of the plan, its number, and the pool that its leg starts from.
#include "kernels/eternity/round.h"

#include <utility>

namespace evo::eternity {

Round::Round(Device& device, const Instance& instance, const Route& shape, const Room& room)
    : instance_(instance),
      openings_(device, instance, shape, room.part),
      finishers_(device, instance, openings_.positions(), room.part.positions),
      pools_(device, instance, openings_.positions(), room.leg_length, room.part.positions, room.pools) {
  add_part(openings_);
  add_part(finishers_);
  add_part(pools_);
}

void Round::begin(RoundPlan plan, Ranks& ranks, const Progress& progress) {
  plan_ = std::move(plan);
  ranks_ = &ranks;
  pools_.begin(plan_.openings.prefix, progress.pools);
  next_part_ = progress.next_part;
  has_fitness_ = false;
}

bool Round::work(double seconds, std::vector<Elite>& finds) {
  return part_is_done_ = part_is_done_ || own_part() >= leg().parts || step(seconds, finds);
}

bool Round::step(double seconds, std::vector<Elite>& finds) {
  if (phase_ == Phase::finishing) return finishers_.advance(seconds, finds);
  if (phase_ == Phase::waiting) start_part();
  if (openings_.extend()) return false;
  if (leg().pool_size != 0 || openings_.have_died_out() || !plan_.finish) return true;

  const Positions& starts = openings_.positions();
  FinishPlan finish = plan_.finish(starts);
  finish.key += own_part();
  aim_ = finish.aim;
  finishers_.begin(*plan_.route, starts, pools_.leftovers_of(starts).pieces, finish);
  phase_ = Phase::finishing;
  return false;
}

void Round::start_part() {
  const bool is_first_leg = pools_.state().leg == 0;
  if (!std::exchange(has_fitness_, true)) {
    openings_.begin_leg(*plan_.route, plan_.openings, leg(),
                        is_first_leg ? leftovers_of_prefix() : pools_.leftovers_of_starts());
  }
  if (is_first_leg) {
    openings_.start_from_prefix(hash(plan_.openings.key, own_part()), pools_.ancestry());
  } else {
    pools_.deal_to(openings_, own_part(), leg().parts);
  }
  phase_ = Phase::opening;
}

Leftovers Round::leftovers_of_prefix() const {
  std::vector<bool> pieces(instance_.cells(), true);
  for (const Placement placed : plan_.openings.prefix) pieces[piece_of(placed)] = false;
  return {pieces, {pieces.begin(), pieces.end()}};
}

RoundCounts Round::part_counts() const {
  RoundCounts counts(instance_);
  if (phase_ == Phase::waiting) return counts;
  counts.placements() = openings_.placements();
  counts.signature() = hash64(openings_.placements(), std::uint64_t{own_part()} * instance_.cells() + leg().from);
  for (int depth = instance_.cells() - counted_depths; std::uint64_t& count : counts.arrivals())
    count = openings_.grown_to(++depth);
  if (phase_ == Phase::opening) return counts;

  const FinishTally& tally = finishers_.tally();
  counts.placements() += tally.placements;
  counts.signature() += tally.signature;
  std::ranges::transform(counts.arrivals(), tally.arrivals, counts.arrivals().begin(), std::plus());
  std::ranges::copy(finishers_.scores(), counts.scores().begin());
  return counts;
}

Cost Round::searched_below() const {
  if (!plan_.covers || phase_ == Phase::waiting || openings_.has_cut()) return 0;
  return phase_ == Phase::finishing && finishers_.tally().capped != 0 ? 0 : *plan_.covers + 1;
}

bool Round::end_wave() {
  for (int rank = 0; rank < ranks_->count() && next_part_ < leg().parts; ++rank, ++next_part_) {
    if (leg().pool_size != 0) pools_.admit_from(openings_, leg(), *ranks_, rank);
  }
  phase_ = Phase::waiting;
  part_is_done_ = false;
  aim_ = no_cost;
  if (next_part_ < leg().parts) return false;
  if (pools_.state().ends.members == 0) return true;  // after the last leg, or if all have died out
  pools_.next_leg();
  next_part_ = 0;
  has_fitness_ = false;
  return false;
}

}  // namespace evo::eternity
