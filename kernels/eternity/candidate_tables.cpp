// Which placements suit each kind of cell, and in what order. The device sorts them into lists.
#include "kernels/eternity/candidate_tables.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "kernels/device/error.h"

namespace evo::eternity {
namespace {

// A stable counting sort by a key below `keys`. Returns where each key's entries start, and then their number.
template <class KeyOf>
std::vector<std::uint16_t> sort_by(std::vector<ListEntry>& entries, std::size_t keys, KeyOf key_of) {
  std::vector<std::uint16_t> starts(keys + 2);
  for (const ListEntry& entry : entries) ++starts[key_of(entry) + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<ListEntry> sorted(entries.size());
  for (const ListEntry& entry : entries) sorted[starts[key_of(entry) + 1]++] = entry;
  entries = std::move(sorted);
  starts.pop_back();
  return starts;
}

// A piece that may mismatch on both sides is in every list. With many colours, only so many pieces can be.
std::uint32_t most_doubly_broken(std::uint32_t colours) { return (1U << 19) / (colours * colours); }

// How many of a kind's lists may hold an entry. A side at the rim never mismatches.
std::uint32_t most_listings(ListEntry entry, Leniency leniency, std::uint32_t colours, bool doubly) {
  const std::uint32_t behinds = entry.behind == rim ? 1 : colours - 1;
  const std::uint32_t belows = entry.below == rim ? 1 : colours - 1;
  const std::uint32_t up_to_one_break = behinds + belows;
  return std::array{1U, sides + 1U, up_to_one_break,
                    2 * up_to_one_break + (doubly ? behinds * belows : 0)}[static_cast<int>(leniency)];
}

}  // namespace

bool lists_hold_every_piece(const Instance& instance) {
  return static_cast<std::uint32_t>(sides * instance.cells()) <= most_doubly_broken(colour_count(instance));
}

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

std::vector<int> loose_pieces(const Instance& instance, std::vector<bool> wanted) {
  for (const Placement clue : instance.clues) {
    if (clue != empty) wanted[piece_of(clue)] = false;
  }
  std::vector<int> pieces;
  for (int piece = 0; piece < instance.cells(); ++piece) {
    if (wanted[piece]) pieces.push_back(piece);
  }
  return pieces;
}

CandidateTables::CandidateTables(Device& device, const Instance& instance)
    : device_(device),
      instance_(instance),
      colours_(colour_count(instance)),
      recipe_(device),
      groups_(device),
      charges_(device) {}

void CandidateTables::reset(const Route& route, const std::vector<bool>& wanted, FitnessWeights fitness,
                            std::uint32_t seed) {
  route_ = &route;
  fitness_ = std::move(fitness);
  fitness_.weights.resize(instance_.cells());
  fitness_.open_sides.resize(colours_);
  known_.clear();
  kinds_.clear();
  kinds_built_ = groups_taken_ = 0;

  pieces_ = loose_pieces(instance_, wanted);
  std::ranges::sort(pieces_, {}, [&](int piece) { return hash(seed, piece); });
}

std::uint32_t CandidateTables::lists_for(int depth, Leniency leniency) {
  const std::pair kind{kind_of_cell(instance_, *route_, depth), leniency};
  if (!known_.contains(kind)) known_[kind] = add_kind(entries_at(depth, leniency), leniency);
  return known_[kind];
}

std::uint32_t CandidateTables::empty_lists() { return add_kind({}, Leniency::match); }

// In order of charge; a quota's penalty breaks a tie.
std::vector<ListEntry> CandidateTables::entries_at(int depth, Leniency leniency) const {
  std::vector<ListEntry> entries;
  const int rims = route_->stops[depth].rims;
  for (const Placement placed : placements_at(instance_, *route_, depth, pieces_)) {
    const int piece = piece_of(placed);
    const Edges colours = colours_inward(instance_, rims, placed);
    const Colour ahead = colours[route_->ahead()], above = colours[route_->above()];
    const int penalty =
        leniency == Leniency::quota ? sides - sides_among(instance_.pieces[piece], fitness_.quota_colours) : 0;
    const int charge = fitness_.weights[piece] + fitness_.open_sides[ahead] + fitness_.open_sides[above] +
                       fitness_.break_price * penalty;
    entries.push_back({Candidate::of(placed, ahead, above, penalty), static_cast<std::uint16_t>(charge),
                       colours[route_->behind], colours[route_->below]});
  }
  if (entries.empty()) return entries;
  if (leniency == Leniency::quota)
    sort_by(entries, sides + 1, [](ListEntry one) { return one.candidate.penalty(); });
  sort_by(entries, std::ranges::max(entries, {}, &ListEntry::charge).charge + 1,
          [](ListEntry one) { return one.charge; });
  return entries;
}

std::uint32_t CandidateTables::add_kind(const std::vector<ListEntry>& entries, Leniency leniency) {
  const std::uint32_t lists = (most_penalty(leniency) + 1) * colours_ * colours_;
  const auto count = static_cast<std::uint32_t>(entries.size());
  ListRecipe recipe{.first_group = groups_taken_,
                    .next_group = groups_taken_ + lists,
                    .colours = static_cast<std::uint32_t>(colours_),
                    .pieces = static_cast<std::uint32_t>(instance_.cells()),
                    .entries = count,
                    .first_doubly_broken = count - std::min(count, most_doubly_broken(colours_)),
                    .leniency = leniency,
                    .break_price = fitness_.break_price,
                    .deposit = 2 * std::ranges::max(fitness_.open_sides)};
  std::ranges::copy(fitness_.open_sides, recipe.refunds);

  std::uint32_t listings = 0;
  for (std::uint32_t index = 0; index < count; ++index)
    listings += most_listings(entries[index], leniency, colours_, index >= recipe.first_doubly_broken);
  groups_taken_ += lists + listings / (Group::size - 1);
  if (groups_taken_ > Candidate::most_groups) {
    throw DeviceError(
        "the lists of candidates are too long: the board has too many clues for its number of colours");
  }

  std::vector<ListEntry> by_behind = entries, by_below = entries;
  std::ranges::transform(sort_by(by_behind, colours_, [](ListEntry one) { return one.behind; }), recipe.by_behind,
                         [&](std::uint16_t start) { return count + start; });
  std::ranges::transform(sort_by(by_below, colours_, [](ListEntry one) { return one.below; }), recipe.by_below,
                         [&](std::uint16_t start) { return 2 * count + start; });
  std::vector<std::byte> bytes;
  for (const auto part : {std::as_bytes(std::span(&recipe, 1)).subspan(0), std::as_bytes(std::span(entries)),
                          std::as_bytes(std::span(by_behind)), std::as_bytes(std::span(by_below))}) {
    bytes.insert(bytes.end(), part.begin(), part.end());
  }
  kinds_.push_back({std::move(bytes), lists});
  return recipe.first_group;
}

void CandidateTables::build() {
  if (groups_.reserve(groups_taken_)) kinds_built_ = 0;
  charges_.reserve(groups_taken_);
  for (; kinds_built_ < kinds_.size(); ++kinds_built_) {
    recipe_.assign(kinds_[kinds_built_].recipe);
    EVO_DISPATCH(build_lists, device_, reinterpret_cast<ListRecipe*>(recipe_.data()), kinds_[kinds_built_].lists,
                 groups_.data(), charges_.data());
  }
}

}  // namespace evo::eternity
