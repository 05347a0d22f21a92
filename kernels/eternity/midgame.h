// The middle of a board, where mismatches must be spent. Selection goes on a cell at a time, as in the openings,
// but on a fitness that is only a sum: a weight for each piece, and a price for each mismatch. So lists can be
// sorted by it and cut short, and the population can be many times larger for the same time.
#pragma once

#include "kernels/eternity/candidate_tables.h"
#include "kernels/eternity/opening.h"
#include "kernels/evolution/search.h"

namespace evo::eternity {

// What the kernels of one cell leave for each other and for the host.
struct Tide {
  static constexpr std::uint32_t fineness = 16;  // a cut falls within a unit of loss, and lineages break the tie
  static constexpr int bins = 1024;

  std::uint32_t cut;    // times `fineness`; what is below it survives
  std::uint32_t floor;  // the least loss in a sample
  std::uint32_t count;
  std::uint32_t sampled;
};

// All that the kernels need to extend the positions by one cell.
struct Growth {
  Positions from, to;  // the count of `to` is its capacity
  const Group* groups;
  const Charges* charges;       // beside the groups
  const std::uint8_t* weights;  // by piece
  std::uint32_t break_price;
  std::uint32_t lists, colours, pieces;
  int row_line, column_line;
  std::uint32_t allowance, most_breaks;  // in all, and in this cell

  // The cut is estimated from the children of a sample, which are counted by loss.
  const std::uint32_t* sample;
  std::uint32_t sampled;
  std::uint32_t* next_sample;
  std::uint32_t sample_below;  // a lineage
  std::uint32_t floor;         // the loss of the histogram's first bin; the last takes all that are too high
  std::uint32_t wanted;        // of the sample's children
  std::uint32_t* histogram;
  Tide* tide;
};

// Which pieces are left, and in how many of the positions whose lineage is at most `sample_below`.
struct Inventory {
  std::uint32_t sample_below;
  std::uint32_t* free_in_any;
  std::uint32_t* free_in_sample;  // by piece; then the sample's size
};

template <Backend>
void adopt_openings(Device& device, const OpeningsView& openings, const Positions& positions, std::uint32_t key);
template <Backend>
void take_inventory(Device& device, const Positions& positions, const Inventory& inventory);
// Sets the losses anew, and the tide's sample and floor. `byte_weights` is by byte of the used pieces, and its
// value.
template <Backend>
void weigh_positions(Device& device, const Growth& step, const std::uint16_t* byte_weights);
template <Backend>
void grow_positions(Device& device, const Growth& step);

struct MidgamePlan {
  std::uint32_t width = 0;
  int depth = 0;
  int may_end_from = 0;       // a depth from which it ends early,
  std::uint32_t few = 0;      // if this many positions are all that are left
  std::vector<int> breaks{};  // by depth: how many mismatches a position may have once that cell is filled
  bool must_survive = false;  // rather than die out, take any piece at any cost
  std::uint32_t key = 0;
};

class Midgame {
 public:
  // Room for `most` positions, over `depths` cells.
  Midgame(Device& device, const Instance& instance, int lines, std::uint32_t most, int depths);

  // How far past its width a population may swell; one that swells further is grown again.
  static std::uint32_t headroom(std::uint32_t width);

  void visit_state(const BufferVisitor& visit);

  // The route and the openings' history must last until the next call.
  void begin(const Route& route, const OpeningsView& openings, MidgamePlan plan);

  // Adds a cell to the positions. False, with nothing changed, once they are as deep as they will get.
  bool extend();

  [[nodiscard]] const Positions& positions() const { return positions_; }
  [[nodiscard]] bool has_died_out() const {
    return positions_.depth() < std::min(plan_.depth, plan_.may_end_from);
  }
  [[nodiscard]] std::uint64_t placements() const { return placements_made_; }

  struct Leftovers {
    std::vector<bool> pieces;  // that any position leaves
    std::vector<float> sides;  // of each colour, on those that a typical one leaves
  };
  [[nodiscard]] Leftovers leftovers();

 private:
  void reweigh();
  void resample();
  [[nodiscard]] Growth next_step(Leniency leniency);
  [[nodiscard]] Tide grow(Growth step);

  Device& device_;
  const Instance& instance_;
  std::uint32_t most_;
  int depths_;

  const Route* route_ = nullptr;
  MidgamePlan plan_;
  Positions positions_;
  Tide tide_{};
  std::uint32_t sample_below_ = 0;  // the lineages of the present sample
  std::optional<CandidateTables> tables_;
  std::size_t groups_sent_ = 0;
  std::uint64_t placements_made_ = 0;

  Buffer<Chunk> records_;          // two halves: even depths, then odd
  Buffer<std::uint32_t> samples_;  // likewise
  Buffer<std::uint32_t> parents_;
  Buffer<Placement> placements_;
  Buffer<Tide> device_tide_;
  Buffer<std::uint32_t> histogram_;
  Buffer<std::uint32_t> inventory_;
  Buffer<std::uint8_t> weights_;
  Buffer<std::uint16_t> byte_weights_;
  Table<Group> groups_;
  Table<Charges> charges_;
};

}  // namespace evo::eternity
