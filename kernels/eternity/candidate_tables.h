// Making the lists of candidates for the cells of a route.
#pragma once

#include <cmath>
#include <map>

#include "kernels/device/buffer.h"
#include "kernels/eternity/list_building.h"
#include "kernels/eternity/route.h"

namespace evo::eternity {

int colour_count(const Instance& instance);
std::vector<int> count_sides(const Instance& instance);  // of each colour
int sides_among(const Edges& piece, const std::vector<Colour>& colours);
std::vector<int> loose_pieces(const Instance& instance, std::vector<bool> wanted);  // those that are no clue

// False if the board is so large, and its colours so many, that Leniency::any_break leaves some pieces out.
bool lists_hold_every_piece(const Instance& instance);

// What a placement is charged, which sets the order of the lists. With no weights, that is the order of penalties.
struct FitnessWeights {
  static constexpr float units_per_nat = 8;
  static int units(float nats) { return static_cast<int>(std::lround(nats * units_per_nat)); }

  std::vector<Colour> quota_colours{};
  std::vector<int> weights{};     // by piece
  std::vector<int> open_sides{};  // by colour: for a side at the frontier, until a neighbour closes it
  int break_price = 1;
};

// Cells of one kind share their lists. A piece must always match a clue that comes later on the route.
class CandidateTables {
 public:
  CandidateTables(Device& device, const Instance& instance);

  // Drops all lists. Only pieces that are `wanted` will be listed, and the seed orders those of equal charge.
  // The route must last until the next call.
  void reset(const Route& route, const std::vector<bool>& wanted, FitnessWeights fitness, std::uint32_t seed);

  // The first group of the lists for the cell at this depth, and of lists with nothing in them.
  std::uint32_t lists_for(int depth, Leniency leniency);
  std::uint32_t empty_lists();

  // Queues the making of the lists that have been asked for. It may move the groups and the charges.
  void build();

  [[nodiscard]] const FitnessWeights& fitness() const { return fitness_; }
  [[nodiscard]] const Group* groups() const { return groups_.data(); }
  [[nodiscard]] const Charges* charges() const { return charges_.data(); }
  [[nodiscard]] std::uint32_t last_group() const { return groups_taken_ - 1; }

 private:
  struct Kind {
    std::vector<std::byte> recipe;  // and its entries
    std::uint32_t lists;
  };

  [[nodiscard]] std::vector<ListEntry> entries_at(int depth, Leniency leniency) const;
  std::uint32_t add_kind(const std::vector<ListEntry>& entries, Leniency leniency);

  Device& device_;
  const Instance& instance_;
  int colours_;

  const Route* route_ = nullptr;
  FitnessWeights fitness_;
  std::vector<int> pieces_;  // those that may go where there is no clue
  std::map<std::pair<CellKind, Leniency>, std::uint32_t> known_;
  std::vector<Kind> kinds_;
  std::size_t kinds_built_ = 0;
  std::uint32_t groups_taken_ = 0;

  Table<std::byte> recipe_;
  Table<Group> groups_;
  Table<Charges> charges_;
};

}  // namespace evo::eternity
