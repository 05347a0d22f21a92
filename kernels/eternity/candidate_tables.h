// Making the lists of candidates for the cells of a route.
#pragma once

#include <map>

#include "kernels/eternity/candidates.h"
#include "kernels/eternity/route.h"

namespace evo::eternity {

// What a cell accepts, and what it charges.
enum class Leniency : std::uint8_t {
  match,      // only pieces that match
  quota,      // the same, charging each side that is not of a quota colour
  one_break,  // also those with one mismatch, but not between two pieces of the frame
  any_break,  // every piece, charging each mismatch
};

// The highest charge for one piece.
constexpr int most_penalty(Leniency leniency) { return std::array{0, sides, 1, 2}[static_cast<int>(leniency)]; }

int colour_count(const Instance& instance);
int sides_among(const Edges& piece, const std::vector<Colour>& colours);

// What sets the order of a list: a piece's charge, which must be below Charges::never.
struct Tariff {
  std::vector<Colour> quota_colours{};
  std::vector<int> weights{};  // by piece; if there are none, lists are in the order of their penalties
  int break_price = 1;
};

// Cells of one kind share their lists. A piece must always match a clue that comes later on the route.
class CandidateTables {
 public:
  // Only pieces that are `wanted` are listed. The seed orders those of equal charge.
  CandidateTables(const Instance& instance, const Route& route, const std::vector<bool>& wanted, Tariff tariff,
                  std::uint32_t seed);

  // The first group of the lists for the cell at this depth, which are made if need be.
  std::uint32_t lists_for(int depth, Leniency leniency);

  // Lists with nothing in them.
  std::uint32_t empty_lists();

  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
  [[nodiscard]] const std::vector<Charges>& charges() const { return charges_; }

 private:
  [[nodiscard]] std::vector<Placement> placements_at(int cell) const;
  [[nodiscard]] int penalty(Placement placed, Leniency leniency, Colour behind, Colour below) const;
  [[nodiscard]] std::uint32_t charge(Candidate candidate) const;
  std::uint32_t add_lists(const std::vector<Placement>& placements, Leniency leniency);
  std::uint32_t add_blank_groups(int count);
  void write_list(std::uint32_t group, const std::vector<Candidate>& list);

  const Instance& instance_;
  const Route& route_;
  int colours_;
  Tariff tariff_;
  std::vector<int> pieces_;  // those that may go where there is no clue
  std::vector<Group> groups_;
  std::vector<Charges> charges_;
  std::map<std::array<int, 4>, std::uint32_t> known_;  // by all that sets a kind of cell apart
};

}  // namespace evo::eternity
