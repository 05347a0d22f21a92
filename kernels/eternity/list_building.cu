// A thread makes one list. The placements that have the same sides mismatched are already in order of their
// charges, so the list is a merge of up to four sequences.
#include "kernels/eternity/list_building.h"

#include "kernels/device/atomic.h"
#include "kernels/device/launch.h"

namespace evo::eternity {
namespace {

// The sides that do not match. Of equal charges, the lower comes first in a list.
enum Mismatch : std::uint8_t { neither = 0, only_below = 1, only_behind = 2, both = 3 };

struct ListKey {
  std::uint32_t room, behind, below;
};

// The entries of one list that have one kind of mismatch.
template <Mismatch Sides>
class Sequence {
 public:
  static constexpr std::uint32_t breaks = (Sides + 1) / 2;

  EVO_DEVICE Sequence(const ListRecipe& recipe, ListKey list)
      : list_(list),
        frame_may_break_(recipe.leniency == Leniency::any_break),
        price_(breaks * recipe.break_price) {
    const std::uint16_t* const starts =
        Sides == only_behind ? recipe.by_below + list.below : recipe.by_behind + list.behind;
    next_ = recipe.entry(Sides == both ? recipe.first_doubly_broken : starts[0]);
    end_ = recipe.entry(Sides == both ? recipe.entries : starts[1]);
    if constexpr (breaks > 0) {
      if (list.room < breaks || recipe.leniency == Leniency::quota) end_ = next_;
    }
    advance();
  }

  [[nodiscard]] EVO_DEVICE std::uint32_t size() const {
    std::uint32_t size = order_ != no_key<std::uint32_t>;
    for (const ListEntry* entry = next_; entry != end_; ++entry) size += belongs(*entry);
    return size;
  }

  // Of the first entry that is left: its charge times four, plus `Sides`. no_key once there is none.
  [[nodiscard]] EVO_DEVICE std::uint32_t order() const { return order_; }

  EVO_DEVICE Candidate take() {
    const Candidate taken = first_.with_more_penalty(breaks);
    advance();
    return taken;
  }

 private:
  [[nodiscard]] EVO_DEVICE bool belongs(ListEntry entry) const {
    const bool breaks_behind = entry.behind != list_.behind;
    const bool breaks_below = entry.below != list_.below;
    const bool same_rims =
        (entry.behind == rim) == (list_.behind == rim) && (entry.below == rim) == (list_.below == rim);
    const bool breaks_frame = (breaks_behind && (entry.below == rim || entry.candidate.above() == rim)) ||
                              (breaks_below && (entry.behind == rim || entry.candidate.ahead() == rim));
    return 2 * breaks_behind + breaks_below == Sides && same_rims && entry.candidate.penalty() <= list_.room &&
           (frame_may_break_ || !breaks_frame);
  }

  EVO_DEVICE void advance() {
    order_ = no_key<std::uint32_t>;
    while (next_ != end_) {
      const ListEntry entry = *next_++;
      if (!belongs(entry)) continue;
      first_ = entry.candidate;
      order_ = (entry.charge + price_) * 4 + Sides;
      return;
    }
  }

  ListKey list_;
  bool frame_may_break_;
  std::uint32_t price_;
  const ListEntry *next_, *end_;
  Candidate first_{};
  std::uint32_t order_ = 0;
};

class Merge {
 public:
  EVO_DEVICE Merge(const ListRecipe& recipe, ListKey list)
      : neither_(recipe, list), below_(recipe, list), behind_(recipe, list), both_(recipe, list) {}

  [[nodiscard]] EVO_DEVICE std::uint32_t size() const {
    return neither_.size() + below_.size() + behind_.size() + both_.size();
  }

  [[nodiscard]] EVO_DEVICE std::uint32_t charge() const { return order() / 4; }

  EVO_DEVICE Candidate take() {
    switch (order() % 4) {
      case neither:
        return neither_.take();
      case only_below:
        return below_.take();
      case only_behind:
        return behind_.take();
      default:
        return both_.take();
    }
  }

 private:
  [[nodiscard]] EVO_DEVICE std::uint32_t order() const {
    return smaller(smaller(neither_.order(), below_.order()), smaller(behind_.order(), both_.order()));
  }

  Sequence<neither> neither_;
  Sequence<only_below> below_;
  Sequence<only_behind> behind_;
  Sequence<both> both_;
};

struct BuildList {
  ListRecipe* recipe;
  Group* groups;
  Charges* charges;

  EVO_DEVICE void operator()(std::uint32_t number) const {
    const std::uint32_t colours = recipe->colours;
    const ListKey list{number / colours / colours, number / colours % colours, number % colours};
    const int surcharge = recipe->deposit - recipe->refunds[list.behind] - recipe->refunds[list.below];
    Merge merge(*recipe, list);
    std::uint32_t left = merge.size();
    std::uint32_t next = left > Group::size ? take_tickets(recipe->next_group, Group::links_for(left)) : 0;
    for (std::uint32_t index = recipe->first_group + number;; index = next++, left -= Group::size - 1) {
      Group group;
      Charges dues{no_key<std::uint32_t>};
      EVO_UNROLL
      for (std::uint32_t place = 0; place < Group::size; ++place) {
        group.places[place] = {Candidate::blank_piece(recipe->pieces)};
        if (place >= left) continue;
        dues.bytes -= (Charges::never - smaller(merge.charge() + surcharge, Charges::never - 1)) << 8 * place;
        const bool is_link = place == Group::size - 1 && left > Group::size;
        group.places[place] = is_link ? Candidate::link(recipe->pieces, next) : merge.take();
      }
      groups[index] = group;
      charges[index] = dues;
      if (left <= Group::size) return;
    }
  }
};

}  // namespace

template <>
void build_lists<this_backend>(Device& device, ListRecipe* recipe, std::uint32_t lists, Group* groups,
                               Charges* charges) {
  for_each(device, lists, BuildList{recipe, groups, charges});
}

}  // namespace evo::eternity
