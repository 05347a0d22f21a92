// A page's two margins match each other perfectly, so by its seams alone it would be rolled, with them in the
// middle.
#include "puzzles/jigsaw/paper.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace evo::jigsaw {
namespace {

constexpr int grey_levels = 256;
using Histogram = std::array<int, grey_levels>;

// Of about 64 pixels.
Histogram histogram_of(const Picture& piece) {
  const auto [width, height] = piece.size;
  Histogram counts{};
  for (int y = height / 16; y < height; y += divide_up(height, 8)) {
    for (int x = width / 16; x < width; x += divide_up(width, 8)) ++counts[grey_at(piece, {x, y})];
  }
  return counts;
}

double share_near(const Histogram& counts, int grey, int tolerance) {
  const auto* const first = counts.begin() + std::max(grey - tolerance, 0);
  const auto* const last = counts.begin() + std::min(grey + tolerance + 1, grey_levels);
  return std::accumulate(first, last, 0.0) / std::accumulate(counts.begin(), counts.end(), 0.0);
}

constexpr int least_ink = 64;  // how far from the paper's grey

// The share of the piece, from that side inward, that has no ink.
double bare_share(const Picture& piece, int side, int paper) {
  const auto [width, height] = piece.size;
  const int lines = axis_of(side) == east ? width : height, places = axis_of(side) == east ? height : width;
  for (int inward = 0; inward < lines; ++inward) {
    const int line = side < west ? lines - 1 - inward : inward;
    for (int place = 0; place < places; ++place) {
      const int grey = grey_at(piece, axis_of(side) == east ? Point{line, place} : Point{place, line});
      if (std::abs(grey - paper) >= least_ink) return static_cast<double>(inward) / lines;
    }
  }
  return 1;
}

}  // namespace

int grey_at(const Picture& picture, Point at) {
  const auto [red, green, blue] = picture.colour(at);
  return (red + 2 * green + blue) / (4 * 257);
}

double mean_grey(const Picture& piece) {
  constexpr int step = 3;
  double total = 0, count = 0;
  for (int y = 0; y < piece.size.height; y += step) {
    for (int x = 0; x < piece.size.width; x += step, ++count) total += grey_at(piece, {x, y});
  }
  return total / count;
}

// A clear sky is plain too, but it has no ink on it.
std::optional<int> paper_of(const Tiles& tiles) {
  constexpr int grain = 24, most_sampled = 256;
  constexpr double bare = 0.35, most_bare_tiles = 0.75, inked_tiles = 0.3;
  std::vector<Histogram> histograms;
  Histogram all{};
  for (int piece = 0; piece < tiles.count(); piece += divide_up(tiles.count(), most_sampled))
    std::ranges::transform(all, histograms.emplace_back(histogram_of(tiles.pieces[piece])), all.begin(),
                           std::plus());
  const auto paper = static_cast<int>(std::ranges::max_element(all) - all.begin());
  const auto share_of_tiles = [&](auto test) {
    return static_cast<double>(std::ranges::count_if(histograms, test)) / static_cast<double>(histograms.size());
  };
  const auto is_bare = [&](const Histogram& counts) { return share_near(counts, paper, grain) >= bare; };
  const auto is_inked = [&](const Histogram& counts) {
    return is_bare(counts) && share_near(counts, paper, least_ink) < 1;
  };
  if (share_of_tiles(is_bare) < most_bare_tiles || share_of_tiles(is_inked) < inked_tiles) return std::nullopt;
  return paper;
}

std::vector<std::uint16_t> margin_costs(const Tiles& tiles, Turning turning) {
  constexpr double bare_tile = 256;
  const std::optional<int> paper = paper_of(tiles);
  std::vector<std::uint16_t> costs;
  for (int piece = 0; paper && piece < tiles.count(); ++piece) {
    std::array<std::uint16_t, sides> own{};
    for (int side = 0; side < sides; ++side)
      own[side] = static_cast<std::uint16_t>(bare_tile * std::sqrt(bare_share(tiles.pieces[piece], side, *paper)));
    for (std::uint32_t way = 0; way < turning.ways(); ++way) {
      for (int side = 0; side < sides; ++side) costs.push_back(own[turning.own_side(way, side)]);
    }
  }
  return costs;
}

}  // namespace evo::jigsaw
