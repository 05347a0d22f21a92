// Making the lists of candidates for the cells of a route.
#pragma once

#include <cmath>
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
std::vector<int> count_sides(const Instance& instance);  // of each colour
int sides_among(const Edges& piece, const std::vector<Colour>& colours);

// What a placement is charged, which sets the order of the lists. With no weights, that is the order of penalties.
struct Tariff {
  static int units(float nats) { return static_cast<int>(std::lround(nats * 8)); }

  std::vector<Colour> quota_colours{};
  std::vector<int> weights{};     // by piece
  std::vector<int> open_sides{};  // by colour: for a side at the frontier, until a neighbour closes it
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

  [[nodiscard]] const Tariff& tariff() const { return tariff_; }
  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
  [[nodiscard]] const std::vector<Charges>& charges() const { return charges_; }

 private:
  [[nodiscard]] std::vector<Placement> placements_at(int cell) const;
  [[nodiscard]] int penalty(Placement placed, Leniency leniency, Colour behind, Colour below) const;
  [[nodiscard]] Candidate candidate(Placement placed, int penalty) const;
  [[nodiscard]] int charge(Candidate candidate) const;
  std::uint32_t add_lists(const std::vector<Placement>& placements, Leniency leniency);
  std::uint32_t add_blank_groups(int count);
  void write_list(std::uint32_t group, const std::vector<Candidate>& list, int surcharge);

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
