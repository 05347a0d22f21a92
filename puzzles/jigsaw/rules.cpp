// Float sums depend on their order, so these follow the formula term by term; the result is then exact.
#include "puzzles/jigsaw/rules.h"

#include <algorithm>
#include <cmath>

#include "puzzles/common/errors.h"

namespace evo::jigsaw {
namespace {

constexpr int significant_bits = 12;
constexpr float largest_raw_cost = 0x1.FFEp31F;  // also that of a rival that does not exist
constexpr int sides_searched = 8;
constexpr float least_doubt = 0.001F;  // which still costs nothing

constexpr std::uint32_t beside_hole = 512;
constexpr std::uint32_t fitness_cap = 768;
constexpr float worst_seam = 16382;
constexpr std::uint32_t forbidden_seam = 16383;

using Vector = std::array<float, 3>;

Vector vector_of(Colour colour) { return {colour.y, colour.cb, colour.cr}; }
Vector operator-(const Vector& a, const Vector& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }

}  // namespace

Rules::Border Rules::border_of(int pose, int side) const {
  if (all_.metric.learned || all_.given) return {};
  const auto places =
      std::span(all_.places).subspan(all_.perimeter.start(pose, side), all_.perimeter.length(side));
  if (all_.metric.euclidean) return {places, {}, {}, {}};
  std::vector<Vector> gradients(places.size());
  std::vector<Vector> changes(places.size() - 1);
  for (std::size_t place = 0; place < places.size(); ++place) {
    gradients[place] = vector_of(places[place].gradient);
    if (place > 0) changes[place - 1] = gradients[place] - gradients[place - 1];
  }
  return {places, whitening(gradients), whitening(changes), {}};
}

// Cholesky's factorisation of the covariance plus its floors, then forward substitution for the inverse.
Rules::Matrix Rules::whitening(const std::vector<Vector>& samples) const {
  const Vector floors{all_.metric.luma_floor, all_.metric.chroma_floor, all_.metric.chroma_floor};
  const float share = 1 / static_cast<float>(std::max<std::size_t>(samples.size(), 1));
  Vector mean{};
  for (int c = 0; c < 3; ++c) {
    for (const Vector& sample : samples) mean[c] += sample[c];
    mean[c] *= share;
  }
  Matrix factor{};
  Matrix inverse{};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column <= row; ++column) {
      float rest = 0;
      for (const Vector& sample : samples) rest += (sample[row] - mean[row]) * (sample[column] - mean[column]);
      rest *= share;
      for (int k = 0; k < column; ++k) rest -= factor[row][k] * factor[column][k];
      if (column < row) {
        factor[row][column] = rest * inverse[column][column];
      } else {
        inverse[row][row] = 1 / std::sqrt(std::max(rest, 0.0F) + floors[row]);
      }
    }
    for (int column = 0; column < row; ++column) {
      for (int k = column; k < row; ++k) inverse[row][column] -= factor[row][k] * inverse[k][column];
      inverse[row][column] *= inverse[row][row];
    }
  }
  return inverse;
}

float Rules::surprise(const Border& host, const Border& guest) {
  const auto whitened_length = [](const Matrix& matrix, const Vector& error) {
    float length = 0;
    for (const Vector& row : matrix) length += std::abs(row[0] * error[0] + row[1] * error[1] + row[2] * error[2]);
    return length;
  };
  const auto extended = [](const BorderPlace& place, float reach) {
    const auto& [edge, gradient] = place;
    return Vector{edge.y + gradient.y * reach, edge.cb + gradient.cb * reach, edge.cr + gradient.cr * reach};
  };
  float total = 0;
  Vector before{};
  for (std::size_t place = 0; place < host.places.size(); ++place) {
    const Vector error = extended(guest.places[place], 0.25F) - extended(host.places[place], 0.5F);
    total += whitened_length(host.levels, error) + (place == 0 ? 0 : whitened_length(host.slopes, error - before));
    before = error;
  }
  return total;
}

float Rules::distance(const Border& one, const Border& other) {
  float squares = 0;
  for (std::size_t place = 0; place < one.places.size(); ++place) {
    const Vector error = vector_of(other.places[place].edge) - vector_of(one.places[place].edge);
    squares += error[0] * error[0] + error[1] * error[1] + error[2] * error[2];
  }
  return 32 * std::sqrt(squares / static_cast<float>(one.places.size()));
}

float Rules::dissimilarity(int pose, int side, int other) const {
  if (all_.given) {
    const auto [first, second] = side < west ? std::pair(pose, other) : std::pair(other, pose);
    return (*all_.given)[(axis_of(side) * all_.poses + first) * all_.poses + second];
  }
  const Border& mine = borders_[pose][side];
  const Border& theirs = borders_[other][(side + 2) % sides];
  const auto slack = static_cast<float>(mine.places.size());
  return all_.metric.euclidean ? distance(mine, theirs) : surprise(mine, theirs) + surprise(theirs, mine) + slack;
}

float Rules::raw_cost(int pose, int side, int other) const {
  if (other / ways_ == pose / ways_ || other >= poses_) return network_ ? 0xFFFF : largest_raw_cost;
  if (network_)
    return side < west ? network_->raw_cost(side, pose, other) : network_->raw_cost(side - 2, other, pose);
  int exponent = 0;
  const float mantissa = std::frexp(dissimilarity(pose, side, other) + 1, &exponent);
  const float cut = std::ldexp(std::floor(std::ldexp(mantissa, significant_bits)), exponent - significant_bits);
  return std::min(cut, largest_raw_cost);
}

std::array<float, 2> Rules::search_rivals(int pose, int side) const {
  std::vector<float> costs(poses_);
  for (int other = 0; other < poses_; ++other) costs[other] = raw_cost(pose, side, other);
  std::ranges::partial_sort(costs, costs.begin() + 2);
  return {costs[0], costs[1]};
}

Rules::Rules(Borders borders, Options options, std::span<const Pose> rivals, std::span<const float> weights)
    : all_(std::move(borders)),
      options_(std::move(options)),
      poses_(static_cast<int>(all_.poses)),
      ways_(1 << all_.turning.bits),
      borders_(poses_) {
  if (all_.metric.learned) network_.emplace(all_, weights);
  const int all_sides = poses_ * sides;
  if (!rivals.empty() && std::ssize(rivals) < 2L * all_sides) throw BrokenRule("the list of rivals is incomplete");
  for (int pose = 0; pose < poses_; ++pose) {
    for (int side = 0; side < sides; ++side) borders_[pose][side] = border_of(pose, side);
  }
  const int search_every = all_sides / sides_searched | 1;  // odd, to meet all four sides
  for (int index = 0; index < all_sides; ++index) {
    const int pose = index / sides;
    const int side = index % sides;
    std::array<float, 2>& least = borders_[pose][side].least_two;
    if (rivals.empty()) {
      least = search_rivals(pose, side);
      continue;
    }
    least = {raw_cost(pose, side, rivals[2L * index]), raw_cost(pose, side, rivals[2L * index + 1])};
    if (least[0] > least[1] ||
        (options_.dense && index % search_every == 0 && least != search_rivals(pose, side))) {
      throw BrokenRule("piece " + std::to_string(pose / ways_) +
                       " has a closer match than the one that is listed");
    }
  }
}

float Rules::doubt(int axis, int first, int second) const {
  const float raw = raw_cost(first, axis, second);
  const auto against_rival = [&](const Border& border) {
    const float rival = border.least_two[raw == border.least_two[0] ? 1 : 0];
    return network_ ? 1 + (raw - rival) * LearnedCost::eighths / (8 * 256) : raw / rival;
  };
  return std::max((against_rival(borders_[first][axis]) + against_rival(borders_[second][axis + 2])) / 2,
                  least_doubt);
}

std::uint32_t Rules::seam_cost(int axis, int first, int second) const {
  if (first >= poses_ || second >= poses_) return beside_hole;
  for (const std::uint32_t other : {static_cast<std::uint32_t>(second), any_pose}) {
    if (std::ranges::binary_search(options_.forbidden, seam_key(axis, first, other))) return forbidden_seam;
  }
  const float cost = all_.metric.euclidean ? raw_cost(first, axis, second) : 256 * doubt(axis, first, second);
  const std::vector<std::uint16_t>& margins = options_.margin_costs;
  const int extra = margins.empty() ? 0 : margins[first * sides + axis] + margins[second * sides + axis + 2];
  return static_cast<std::uint32_t>(std::min(std::floor(cost) + static_cast<float>(extra), worst_seam));
}

void Rules::check_legal(std::span<const Pose> cells) const {
  std::vector<bool> used(options_.grid.cells());
  if (cells.size() != used.size()) throw BrokenRule("the arrangement does not fill the grid");
  for (const Pose pose : cells) {
    const std::size_t piece = pose / ways_;
    if (piece >= used.size() || used[piece]) throw BrokenRule("the arrangement does not use every piece once");
    used[piece] = true;
  }
  for (const Pin& pin : options_.pins) {
    if (cells[pin.row * options_.grid.columns + pin.column] != pin.pose) {
      throw BrokenRule("a pinned piece has moved");
    }
  }
}

Cost Rules::cost(std::span<const Pose> cells) const {
  check_legal(cells);
  const auto counted = [&](int axis, int first, int second) {
    const std::uint32_t cost = seam_cost(axis, cells[first], cells[second]);
    return all_.metric.euclidean || cost == forbidden_seam ? cost : std::min(cost, fitness_cap);
  };
  const int columns = options_.grid.columns;
  Cost total = 0;
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (cell % columns > 0) total += counted(0, cell - 1, cell);
    if (cell >= columns) total += counted(1, cell - columns, cell);
  }
  return total;
}

}  // namespace evo::jigsaw
