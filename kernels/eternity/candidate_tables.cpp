// Which pieces go in which list.
#include "kernels/eternity/candidate_tables.h"

#include <algorithm>
#include <utility>

#include "kernels/device/error.h"

namespace evo::eternity {
namespace {

constexpr int forbidden = 8;  // above every penalty

}  // namespace

int colour_count(const Instance& instance) {
  int count = 0;
  for (const Edges& piece : instance.pieces) count = std::max(count, std::ranges::max(piece) + 1);
  return count;
}

std::vector<int> count_sides(const Instance& instance) {
  std::vector<int> counts(colour_count(instance));
  for (const Edges& piece : instance.pieces) {
    for (const Colour colour : piece) ++counts[colour];
  }
  return counts;
}

int sides_among(const Edges& piece, const std::vector<Colour>& colours) {
  return static_cast<int>(
      std::ranges::count_if(piece, [&](Colour side) { return std::ranges::count(colours, side) > 0; }));
}

CandidateTables::CandidateTables(const Instance& instance, const Route& route, const std::vector<bool>& wanted,
                                 Tariff tariff, std::uint32_t seed)
    : instance_(instance), route_(route), colours_(colour_count(instance)), tariff_(std::move(tariff)) {
  tariff_.weights.resize(instance.cells());
  tariff_.open_sides.resize(colours_);
  std::vector<bool> loose = wanted;
  for (const Placement clue : instance.clues) {
    if (clue != empty) loose[piece_of(clue)] = false;
  }
  for (int piece = 0; piece < instance.cells(); ++piece) {
    if (loose[piece]) pieces_.push_back(piece);
  }
  std::ranges::sort(pieces_, {}, [&](int piece) { return std::pair(hash(seed, piece), piece); });
}

std::uint32_t CandidateTables::lists_for(int depth, Leniency leniency) {
  const int cell = route_.stops[depth].cell;
  int rims = 0;
  for (int side = 0; side < sides; ++side) rims |= (neighbour_of(instance_, cell, side) == Route::outside) << side;
  const std::array kind{rims << 2 | static_cast<int>(leniency), int{instance_.clues[cell]},
                        colour_of_clue_beside(instance_, cell, route_.ahead()),
                        colour_of_clue_beside(instance_, cell, route_.above())};
  if (!known_.contains(kind)) known_[kind] = add_lists(placements_at(cell), leniency);
  return known_[kind];
}

std::uint32_t CandidateTables::empty_lists() { return add_blank_groups(colours_ * colours_); }

std::vector<Placement> CandidateTables::placements_at(int cell) const {
  if (instance_.clues[cell] != empty) return {instance_.clues[cell]};
  const auto meets_clue = [&](Placement placed, int side) {
    const int colour = colour_of_clue_beside(instance_, cell, side);
    return colour < 0 || colour == instance_.colour(placed, side);
  };
  std::vector<Placement> placements;
  for (const int piece : pieces_) {
    const Edges& edges = instance_.pieces[piece];
    const bool half_turn_is_same = edges[0] == edges[2] && edges[1] == edges[3];
    const int distinct_turns = !half_turn_is_same ? sides : edges[0] == edges[1] ? 1 : 2;
    for (int turns = 0; turns < distinct_turns; ++turns) {
      const Placement placed = placement(piece, turns);
      if (suits(instance_, cell, placed) && meets_clue(placed, route_.ahead()) &&
          meets_clue(placed, route_.above())) {
        placements.push_back(placed);
      }
    }
  }
  std::ranges::stable_sort(placements, {}, [&](Placement placed) { return charge(candidate(placed, 0)); });
  return placements;
}

int CandidateTables::penalty(Placement placed, Leniency leniency, Colour behind, Colour below) const {
  const auto colour = [&](int side) { return instance_.colour(placed, side); };
  const bool breaks_behind = colour(route_.behind) != behind;
  const bool breaks_below = colour(route_.below) != below;
  if ((colour(route_.behind) == rim) != (behind == rim) || (colour(route_.below) == rim) != (below == rim))
    return forbidden;
  if (leniency == Leniency::quota) {
    return breaks_behind || breaks_below
               ? forbidden
               : sides - sides_among(instance_.pieces[piece_of(placed)], tariff_.quota_colours);
  }
  const bool breaks_frame = (breaks_behind && (below == rim || colour(route_.above()) == rim)) ||
                            (breaks_below && (behind == rim || colour(route_.ahead()) == rim));
  return breaks_frame && leniency != Leniency::any_break ? forbidden : breaks_behind + breaks_below;
}

Candidate CandidateTables::candidate(Placement placed, int penalty) const {
  return Candidate::of(placed, instance_.colour(placed, route_.ahead()), instance_.colour(placed, route_.above()),
                       penalty);
}

int CandidateTables::charge(Candidate candidate) const {
  return tariff_.weights[candidate.piece()] + tariff_.open_sides[candidate.ahead()] +
         tariff_.open_sides[candidate.above()] + tariff_.break_price * static_cast<int>(candidate.penalty());
}

std::uint32_t CandidateTables::add_lists(const std::vector<Placement>& placements, Leniency leniency) {
  const int most = most_penalty(leniency);
  const std::uint32_t first = add_blank_groups((most + 1) * colours_ * colours_);
  // Looking a placement up by each of its two colours spares most lists a pass over all of them.
  std::vector<std::vector<Placement>> by_behind(colours_), by_below(colours_);
  for (const Placement placed : placements) {
    by_behind[instance_.colour(placed, route_.behind)].push_back(placed);
    by_below[instance_.colour(placed, route_.below)].push_back(placed);
  }
  // The two sides that a list closes are refunded. All pay the most that this can be, so no charge is negative.
  const int deposit = 2 * std::ranges::max(tariff_.open_sides);
  std::vector<Candidate> list;
  for (int behind = 0; behind < colours_; ++behind) {
    for (int below = 0; below < colours_; ++below) {
      const auto add = [&](const std::vector<Placement>& some, int room, bool skip_same_behind) {
        const auto sorted = std::ssize(list);
        for (const Placement placed : some) {
          if (skip_same_behind && instance_.colour(placed, route_.behind) == behind) continue;
          if (penalty(placed, leniency, behind, below) != room) continue;
          list.push_back(candidate(placed, room));
        }
        std::ranges::inplace_merge(list, list.begin() + sorted, {}, [&](Candidate one) { return charge(one); });
      };
      list.clear();
      for (int room = 0; room <= most; ++room) {
        const int breaks = leniency == Leniency::quota ? 0 : room;
        add(breaks < 2 ? by_behind[behind] : placements, room, false);
        if (breaks == 1) add(by_below[below], room, true);
        write_list(group_for(first, colours_, room, behind, below), list,
                   deposit - tariff_.open_sides[behind] - tariff_.open_sides[below]);
      }
    }
  }
  return first;
}

std::uint32_t CandidateTables::add_blank_groups(int count) {
  if (groups_.size() + count > Candidate::most_groups)
    throw DeviceError(
        "the lists of candidates are too long: the board has too many clues for its number of colours");
  const Candidate blank{Candidate::blank_piece(instance_.cells())};
  groups_.insert(groups_.end(), count, {blank, blank, blank, blank});
  charges_.resize(groups_.size(), {no_key<std::uint32_t>});
  return static_cast<std::uint32_t>(groups_.size() - count);
}

void CandidateTables::write_list(std::uint32_t group, const std::vector<Candidate>& list, int surcharge) {
  for (std::size_t next = 0; next < list.size(); next += Group::size - 1) {
    const std::size_t left = list.size() - next;
    for (std::size_t place = 0; place < std::min<std::size_t>(left, Group::size); ++place) {
      groups_[group].places[place] = list[next + place];
      const auto due = std::min<std::uint32_t>(charge(list[next + place]) + surcharge, Charges::never - 1);
      charges_[group].bytes -= (Charges::never - due) << 8 * place;
    }
    if (left <= Group::size) return;
    const std::uint32_t rest = add_blank_groups(1);
    groups_[std::exchange(group, rest)].places[Group::size - 1] = Candidate::link(instance_.cells(), rest);
  }
}

}  // namespace evo::eternity
