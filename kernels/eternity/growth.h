// Extending every position by one cell. The lists of candidates are sorted by a sum of fixed weights, which gives
// an estimate of a child's loss, so a list is read only as far as a cut on that. The few children that pass have
// the dearer terms added, and those below a second cut survive.
#pragma once

#include "kernels/eternity/frontier_terms.h"
#include "kernels/eternity/pairing.h"

namespace evo::eternity {

// What the kernels know of the positions at one depth. It stays on the device from one cell to the next.
struct alignas(16) Tally {
  static constexpr std::uint32_t fineness = 16;  // a cut falls within a unit of loss, and lineages break the tie
  static constexpr std::uint32_t no_cut = Position::dropped / 2 * fineness;
  static constexpr int bins = 1024;

  std::uint32_t floor{};  // the least loss in a sample
  std::uint32_t count{};
  std::uint32_t sampled{};
  std::uint32_t cut{};           // times `fineness`; what is below it survives
  std::uint32_t estimate_cut{};  // the same for estimates: only what is below it has its loss worked out
};

// Where the positions whose lineage is at most `below` are listed, and counted.
struct NextSample {
  std::uint32_t* list;
  std::uint32_t below;
  Tally* tally;
};

// When a cell that was queued ahead may run. If the one before it has ended otherwise, the host must step in, and
// the rest of the queue leaves the positions as they are.
struct Precondition {
  std::uint32_t most_count = no_key<std::uint32_t>;
  std::uint32_t sample_size = 0;  // of which a quarter must be left; zero for no such test

  [[nodiscard]] EVO_BOTH bool has_sample(Tally tally) const {
    return sample_size == 0 || tally.sampled > smaller(tally.count, sample_size) / 4;
  }
  [[nodiscard]] EVO_BOTH bool holds(Tally tally) const {
    return tally.count != 0 && tally.count <= most_count && has_sample(tally);
  }
};

// All that the kernels need to extend the positions by one cell.
struct Growth {
  Positions from, to;    // their counts are upper bounds
  const Tally* tally{};  // of `from`
  Precondition precondition{};
  const Group* groups{};
  const Charges* charges{};    // beside the groups
  std::uint32_t last_group{};  // that may be read
  std::uint32_t noise{};       // the most that chance adds to a loss, once it has passed the cut
  std::uint32_t lists{}, colours{}, pieces{};
  int row_line{}, column_line{};
  std::uint32_t allowance{}, most_breaks{};  // in all, and in this cell

  const std::int8_t* term_tables{};
  CellTerms terms{};

  // Once there is a table of pairings, it and the price take the place of the charges, which only order the lists.
  const std::int16_t* pairings{};
  const CountChanges* changes{};  // by placement
  Chunk *counts_from{}, *counts_to{};
  int count_chunks{};
  int break_price{};
  int next_row_line{}, next_column_line{};

  // The cuts are estimated from the children of a sample, which are counted by loss.
  const std::uint32_t* sample{};
  std::uint32_t sample_size{};  // roughly
  NextSample next{};
  std::uint32_t wanted{};      // of the sample's children, to survive
  std::uint32_t examined{};    // and to pass the cut on estimates
  std::uint32_t* histogram{};  // of losses, then of estimates; the last bin of each takes all that are too high
};

template <Backend>
void grow_positions(Device& device, const Growth& step);

// Of the step's parents that have the same pieces and frontier, it drops all but the one with fewest mismatches.
// `table` has a power of two of places; the fewer, the more duplicates go unnoticed.
template <Backend>
void drop_duplicates(Device& device, const Growth& step, std::uint64_t* table, std::uint32_t places);

// The whole fitness, as it applies to the positions at one depth.
struct Weighing {
  Positions positions;
  NextSample sample;
  bool keeps_losses = false;  // and only draws the sample

  std::uint32_t break_price = 0;
  const std::int8_t* term_tables = nullptr;
  const Term* terms = nullptr;
  int term_count = 0;

  const std::uint16_t* piece_weights = nullptr;  // by byte of the used pieces, and its value
  const std::uint8_t* open_sides = nullptr;

  // Or else these. With no `counts_by_byte`, the positions have their counts already.
  const std::int16_t* pairings = nullptr;
  const Chunk* counts_by_byte = nullptr;
  Chunk* counts = nullptr;
  int count_chunks = 0, colours = 0;
  int row_line = 0, column_line = 0;  // of the next cell
};

// Sets the losses anew, and the tally's sample and floor.
template <Backend>
void weigh_positions(Device& device, const Weighing& weighing);

}  // namespace evo::eternity
