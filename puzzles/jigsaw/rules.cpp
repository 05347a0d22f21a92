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

using Colour = std::array<float, 3>;

Colour operator-(const Colour& a, const Colour& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }

Colour luma_and_chroma(const Picture& piece, Point at) {
  Colour rgb{};
  std::ranges::transform(piece.colour(at), rgb.begin(), [](float level) { return level * (1.0F / 257); });
  const float luma = 0.299F * rgb[0] + 0.587F * rgb[1] + 0.114F * rgb[2];
  return {luma, 0.564F * (rgb[2] - luma), 0.713F * (rgb[0] - luma)};
}

}  // namespace

Rules::Border Rules::border_of(const Picture& piece, int side) {
  const bool upright = side == east || side == west;
  const int length = upright ? piece.size.height : piece.size.width;
  const int last = (upright ? piece.size.width : piece.size.height) - 1;
  const auto pixel = [&](int place, int inward) {
    const int across = side == east || side == south ? last - inward : inward;
    return luma_and_chroma(piece, upright ? Point{across, place} : Point{place, across});
  };
  Border border{};
  std::vector<Colour> changes;
  for (int place = 0; place < length; ++place) {
    border.edge.push_back(pixel(place, 0));
    border.gradient.push_back(border.edge[place] - pixel(place, 1));
    if (place > 0) changes.push_back(border.gradient[place] - border.gradient[place - 1]);
  }
  border.levels = whitening(border.gradient);
  border.slopes = whitening(changes);
  return border;
}

// Cholesky's factorisation of the covariance plus its floors, then forward substitution for the inverse.
Rules::Matrix Rules::whitening(const std::vector<Colour>& samples) {
  constexpr Colour floors{2, 0.25F, 0.25F};
  const float share = 1 / static_cast<float>(samples.size());
  Colour mean{};
  for (int c = 0; c < 3; ++c) {
    for (const Colour& sample : samples) mean[c] += sample[c];
    mean[c] *= share;
  }
  Matrix factor{};
  Matrix inverse{};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column <= row; ++column) {
      float rest = 0;
      for (const Colour& sample : samples) rest += (sample[row] - mean[row]) * (sample[column] - mean[column]);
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
  const auto whitened_length = [](const Matrix& matrix, const Colour& error) {
    float length = 0;
    for (const Colour& row : matrix) length += std::abs(row[0] * error[0] + row[1] * error[1] + row[2] * error[2]);
    return length;
  };
  float total = 0;
  Colour before{};
  for (std::size_t place = 0; place < host.edge.size(); ++place) {
    Colour error{};
    for (int c = 0; c < 3; ++c) {
      error[c] = (guest.edge[place][c] + guest.gradient[place][c] / 4) -
                 (host.edge[place][c] + host.gradient[place][c] / 2);
    }
    total += whitened_length(host.levels, error) + (place == 0 ? 0 : whitened_length(host.slopes, error - before));
    before = error;
  }
  return total;
}

float Rules::raw_cost(int piece, int side, int other) const {
  if (other == piece || other >= grid_.pieces()) return largest_raw_cost;
  const Border& mine = borders_[piece][side];
  const Border& theirs = borders_[other][(side + 2) % sides];
  int exponent = 0;
  const float mantissa = std::frexp(surprise(mine, theirs) + surprise(theirs, mine) + 1, &exponent);
  const float cut = std::ldexp(std::floor(std::ldexp(mantissa, significant_bits)), exponent - significant_bits);
  return std::min(cut, largest_raw_cost);
}

std::array<float, 2> Rules::search_rivals(int piece, int side) const {
  std::vector<float> costs(grid_.pieces());
  for (int other = 0; other < grid_.pieces(); ++other) costs[other] = raw_cost(piece, side, other);
  std::ranges::partial_sort(costs, costs.begin() + 2);
  return {costs[0], costs[1]};
}

Rules::Rules(const Tiles& tiles, std::span<const Piece> rivals)
    : grid_(tiles.grid), borders_(tiles.pieces.size()), least_two_(tiles.pieces.size()) {
  const int all_sides = grid_.pieces() * sides;
  if (!rivals.empty() && std::ssize(rivals) != 2L * all_sides)
    throw BrokenRule("the list of rivals is incomplete");
  for (int piece = 0; piece < grid_.pieces(); ++piece) {
    for (int side = 0; side < sides; ++side) borders_[piece][side] = border_of(tiles.pieces[piece], side);
  }
  const int search_every = all_sides / sides_searched | 1;  // odd, to meet all four sides
  for (int index = 0; index < all_sides; ++index) {
    const int piece = index / sides;
    const int side = index % sides;
    std::array<float, 2>& least = least_two_[piece][side];
    if (rivals.empty()) {
      least = search_rivals(piece, side);
      continue;
    }
    least = {raw_cost(piece, side, rivals[2L * index]), raw_cost(piece, side, rivals[2L * index + 1])};
    if (index % search_every == 0 && least != search_rivals(piece, side)) {
      throw BrokenRule("piece " + std::to_string(piece) + " has a closer match than the two that are listed");
    }
  }
}

std::uint32_t Rules::seam_cost(int axis, int first, int second) const {
  const float raw = raw_cost(first, axis, second);
  const auto against_rival = [&](const std::array<float, 2>& least) {
    return raw / least[raw == least[0] ? 1 : 0];
  };
  const float mean = (against_rival(least_two_[first][axis]) + against_rival(least_two_[second][axis + 2])) / 2;
  return static_cast<std::uint32_t>(std::min(256 * mean, 16383.0F));
}

Cost Rules::cost(std::span<const Piece> order) const {
  constexpr std::uint32_t cap = 768;
  if (!is_order(order, grid_.pieces())) throw BrokenRule("the arrangement does not use every piece once");
  Cost total = 0;
  for (int row = 0; row < grid_.rows; ++row) {
    for (int column = 0; column < grid_.columns; ++column) {
      const int cell = row * grid_.columns + column;
      if (column > 0) total += std::min(seam_cost(0, order[cell - 1], order[cell]), cap);
      if (row > 0) total += std::min(seam_cost(1, order[cell - grid_.columns], order[cell]), cap);
    }
  }
  return total;
}

}  // namespace evo::jigsaw
