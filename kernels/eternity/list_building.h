// Building the lists of one kind of cell on the device, from its placements in order of their charges.
#pragma once

#include "kernels/device/device.h"
#include "kernels/eternity/candidates.h"

namespace evo::eternity {

// A placement that suits a kind of cell. Only a quota gives it a penalty of its own, which its charge includes.
struct alignas(8) ListEntry {
  Candidate candidate;
  std::uint16_t charge;
  Colour behind, below;
};

// All that the lists of one kind of cell are made from. It is sent in one copy, with the entries after it: all of
// them, then the same grouped by the colour behind, then by the colour below.
struct alignas(ListEntry) ListRecipe {
  std::uint32_t first_group;  // of the lists' heads, as group_for() lays them out
  std::uint32_t next_group;   // from which long lists take the rest of theirs, in any order
  std::uint32_t colours, pieces, entries;
  std::uint32_t first_doubly_broken;  // the entries before this, which are used up soonest, never mismatch twice
  Leniency leniency;
  int break_price;
  int deposit;                  // what every entry pays, so that the refunds leave no charge negative
  int refunds[most_colours]{};  // for closing an open side of each colour
  std::uint16_t by_behind[most_colours + 1]{}, by_below[most_colours + 1]{};  // where each colour's entries start

  [[nodiscard]] EVO_BOTH const ListEntry* entry(std::uint32_t index) const {
    return reinterpret_cast<const ListEntry*>(this + 1) + index;
  }
};

template <Backend>
void build_lists(Device& device, ListRecipe* recipe, std::uint32_t lists, Group* groups, Charges* charges);

}  // namespace evo::eternity
