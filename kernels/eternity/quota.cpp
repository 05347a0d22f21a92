// Choosing the quota's colours, and its floors.
#include "kernels/eternity/quota.h"

#include <algorithm>
#include <bitset>

#include "kernels/eternity/candidate_tables.h"

namespace evo::eternity {

std::vector<Colour> quota_colours(const Instance& instance) {
  using Pieces = std::bitset<Instance::largest_side * Instance::largest_side>;
  const auto colours = static_cast<Colour>(colour_count(instance));
  std::vector<Pieces> pieces_with(colours);
  std::vector<bool> on_frame(colours);
  for (int piece = 0; piece < instance.cells(); ++piece) {
    const Edges& edges = instance.pieces[piece];
    for (int side = 0; side < sides; ++side) {
      pieces_with[edges[side]].set(piece);
      if (edges[side] == rim) on_frame[edges[(side + 1) % sides]] = on_frame[edges[(side + 3) % sides]] = true;
    }
  }
  // The last corner and the clues need their colours late, so those are taken only for want of others.
  Pieces late;
  for (int piece = 0; piece < instance.cells(); ++piece) {
    late[piece] = late[piece] || std::ranges::count(instance.pieces[piece], rim) == 2;
    if (instance.clues[piece] != empty) late.set(piece_of(instance.clues[piece]));
  }
  std::vector<Colour> best;
  double most_sides_a_piece = 0;
  for (Colour frame = 1; frame < colours; ++frame) {
    for (Colour first = 1; first < colours && on_frame[frame]; ++first) {
      for (Colour second = 1; second < first && !on_frame[first]; ++second) {
        if (on_frame[second]) continue;
        const std::vector trio{frame, first, second};
        double used = 0;
        for (const Edges& piece : instance.pieces) used += sides_among(piece, trio);
        const Pieces with_any = pieces_with[frame] | pieces_with[first] | pieces_with[second];
        const auto pieces = static_cast<double>(with_any.count() + (with_any & late).count());
        if (used <= most_sides_a_piece * pieces) continue;
        most_sides_a_piece = used / pieces;
        best = trio;
      }
    }
  }
  return best;
}

std::vector<int> quota_floors(const Instance& instance, const std::vector<Colour>& colours, double share) {
  struct Knot {
    double depth, used;
  };
  constexpr std::array<Knot, 7> knots{{{0, 0}, {16, 0}, {26, 28}, {56, 71}, {76, 89}, {102, 106}, {160, 119}}};
  constexpr Knot whole{256, 122};

  double all = 0;
  for (const Edges& piece : instance.pieces) all += sides_among(piece, colours);
  std::vector<int> floors;
  for (std::size_t knot = 1; knot < knots.size();) {
    const double depth = static_cast<double>(floors.size()) * whole.depth / instance.cells();
    const auto [from, to] = std::pair(knots[knot - 1], knots[knot]);
    if (depth > to.depth) {
      ++knot;
      continue;
    }
    const double used = from.used + (to.used - from.used) * (depth - from.depth) / (to.depth - from.depth);
    const int before = floors.empty() ? 0 : floors.back();
    floors.push_back(std::min(static_cast<int>(used * share * all / whole.used), before + sides));
  }
  return floors;
}

}  // namespace evo::eternity
