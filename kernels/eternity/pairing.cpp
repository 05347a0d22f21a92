// The table of pairings, and the counts that index it: by the colour's class, then m, then o.
#include "kernels/eternity/pairing.h"

#include <algorithm>
#include <cassert>

#include "kernels/device/math.h"
#include "kernels/eternity/mean_field.h"

namespace evo::eternity {
namespace {

// Before the last of these cells, the counts are large enough for a sum of weights to be as good.
constexpr int most_paired_cells = 64;

// ln (e^a + e^b)
float log_sum(float a, float b) { return std::max(a, b) + logarithm(1 + exponential(-std::abs(a - b))); }

}  // namespace

Pairing::Pairing(const Instance& instance, const Route& shape)
    : instance_(instance),
      classes_(classify_colours(instance)),
      first_depth_(instance.cells() - (instance.framed ? std::min(most_paired_cells, instance.cells() / 4) : 0)),
      chunks_(divide_up<int>(classes_.size() * sizeof(SideCount), sizeof(Chunk))) {
  int most_bound = shape.lines;
  for (int depth = first_depth_; depth < instance.cells(); ++depth)
    most_bound += rim_sides(instance, shape.stops[depth].cell) != 0;
  const std::vector<int> counts = count_sides(instance);
  const int commonest = *std::max_element(counts.begin() + 1, counts.end());
  free_range_ = std::min(commonest, sides * (instance.cells() - first_depth_)) + 1;
  bound_range_ = std::min(commonest, most_bound) + 1;
  assert(MeanFieldModel::classes * free_range_ * bound_range_ <= no_key<SideCount>);
}

std::vector<std::int16_t> Pairing::charges(float single, float scale) const {
  std::vector<std::int16_t> table;
  for (const float z : {single, single_on_frame}) {
    const float log_z = logarithm(z);
    std::vector<float> ways(static_cast<std::size_t>(free_range_) * bound_range_);  // as logarithms
    const auto f = [&](int m, int o) -> float& { return ways[m * bound_range_ + o]; };
    for (int o = 0; o < bound_range_; ++o) f(0, o) = static_cast<float>(o) * log_z;
    for (int m = 1; m < free_range_; ++m) {
      const auto log_of = [](int count) { return logarithm(static_cast<float>(count)); };
      f(m, 0) = m == 1 ? log_z : log_sum(log_z + f(m - 1, 0), log_of(m - 1) + f(m - 2, 0));
      const float log_m = log_of(m);
      for (int o = 1; o < bound_range_; ++o) f(m, o) = log_sum(log_z + f(m, o - 1), log_m + f(m - 1, o - 1));
    }
    for (const float way : ways) table.push_back(static_cast<std::int16_t>(FitnessWeights::units(-scale * way)));
  }
  return table;
}

// What one side of an unplaced piece adds to its colour's count.
SideCount Pairing::weight_of(const Edges& piece, int side) const {
  if (piece[side] == rim) return 0;
  const bool faces_inward = piece[side ^ 2] == rim && std::ranges::count(piece, rim) == 1;
  return static_cast<SideCount>(faces_inward ? 1 : bound_range_);
}

std::vector<Chunk> Pairing::counts_by_byte() const {
  const std::size_t bytes = std::size_t{4} * divide_up(instance_.cells(), 32);
  const std::size_t length = chunks_ * sizeof(Chunk) / sizeof(SideCount);
  std::vector<SideCount> counts(bytes * 256 * length);
  for (std::size_t colour = 0; colour < classes_.size(); ++colour)
    counts[255 * length + colour] = static_cast<SideCount>(classes_[colour] * free_range_ * bound_range_);
  for (std::size_t entry = bytes * 256; entry-- > 0;) {
    if (entry % 256 == 255) continue;
    const int bit = lowest_one(~entry);
    std::copy_n(&counts[(entry | 1U << bit) * length], length, &counts[entry * length]);
    const std::size_t piece = entry / 256 * 8 + bit;
    for (int side = 0; side < sides && piece < instance_.pieces.size(); ++side)
      counts[entry * length + instance_.pieces[piece][side]] += weight_of(instance_.pieces[piece], side);
  }
  std::vector<Chunk> packed(bytes * 256 * chunks_);
  std::memcpy(packed.data(), counts.data(), packed.size() * sizeof(Chunk));
  return packed;
}

std::vector<CountChanges> Pairing::changes(const Route& route) const {
  std::vector<CountChanges> all(std::size_t{sides} * instance_.cells());
  for (Placement placed = 0; CountChanges& of_placement : all) {
    Edges piece{};
    for (int side = 0; side < sides; ++side) piece[side] = instance_.colour(placed, side);
    for (int side = 0; side < sides; ++side) {
      const bool opens = piece[side] != rim && (side == route.ahead() || side == route.above());
      auto& change = of_placement.changes[std::ranges::find(piece, piece[side]) - piece.begin()];
      change = {piece[side], static_cast<SideCount>(change.amount + opens - weight_of(piece, side))};
    }
    ++placed;
  }
  return all;
}

}  // namespace evo::eternity
