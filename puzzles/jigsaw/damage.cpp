// The insides of the tiles are undamaged, so they say what true seams of this picture are like. The borders are
// judged against them.
#include "puzzles/jigsaw/damage.h"

#include <algorithm>
#include <cmath>

#include "kernels/jigsaw/seam_tables.h"
#include "puzzles/jigsaw/jpeg_damage.h"
#include "puzzles/jigsaw/paper.h"

namespace evo::jigsaw {
namespace {

// JPEG makes the pieces that lie together in the input look as if they belonged together.
bool together_in_input(const Tiles& tiles, Turning turning, std::uint32_t pose, int side, std::uint32_t other) {
  const int step = axis_of(side) == 0 ? 1 : tiles.grid.columns;
  return tiles.names.empty() && other == turning.pose(turning.piece(pose) + (side < west ? step : -step));
}

// Spread evenly over the pieces, and over the sides that a puzzle of strips uses.
std::vector<std::uint32_t> sample_sides(const Tiles& tiles, Turning turning) {
  constexpr int pairs_compared = 600'000;
  const int wanted = std::clamp<int>(pairs_compared / turning.pose(tiles.count()), 128, 384);
  const int count = std::min(wanted, 2 * tiles.count());
  std::vector<std::uint32_t> sample;
  for (int i = 0; i < count; ++i) {
    const bool strips = tiles.grid.rows == 1 || tiles.grid.columns == 1;
    const int side = !strips ? i % sides : i % 2 * 2 + (tiles.grid.rows == 1 ? east : south);
    sample.push_back(turning.pose(i * tiles.count() / count) * sides + side);
  }
  return sample;
}

// No measure could tell one such side from another.
double share_of_flat_sides(const Tiles& tiles) {
  const auto [width, height] = tiles.piece_size();
  const std::vector<std::uint32_t> sample = sample_sides(tiles, {});
  const auto flat = std::ranges::count_if(sample, [&](std::uint32_t side) {
    const Point first{side % sides == east ? width - 1 : 0, side % sides == south ? height - 1 : 0};
    const Picture edge =
        tiles.pieces[side / sides].crop(first, side % 2 == east ? Size{1, height} : Size{width, 1});
    const std::string_view pixels = edge.pixels;
    return pixels.starts_with(pixels.substr(edge.format.bytes()));
  });
  return static_cast<double>(flat) / static_cast<double>(sample.size());
}

struct Buddies {
  std::uint32_t pose;
  int side;
  std::uint32_t other;
};

// How a formula does on the sample.
struct Formula {
  Measure measure;
  std::vector<Buddies> pairs{};
  double buddies = 0;  // the share of the sides that have one

  Formula(BorderCache& cache, Measure which) : measure(which) {
    const std::unique_ptr<Device> cpu = open_cpu(1);
    const std::vector<std::uint32_t> sample = sample_sides(cache.tiles, cache.turning);
    const Borders& borders = cache.by(measure);
    const std::vector<std::uint32_t> found = EVO_DISPATCH(find_buddies, *cpu, borders, sample);
    for (std::size_t i = 0; i < sample.size(); ++i) {
      const Buddies pair{sample[i] / sides, static_cast<int>(sample[i] % sides), found[i]};
      if (pair.other != borders.poses &&
          !together_in_input(cache.tiles, cache.turning, pair.pose, pair.side, pair.other))
        pairs.push_back(pair);
    }
    buddies = static_cast<double>(pairs.size()) / static_cast<double>(sample.size());
  }
};

constexpr double clear_lead = 0.04;  // in the share with buddies, lest the sample's luck decide

Formula best_formula(BorderCache& cache) {
  constexpr double enough = 0.8;
  Formula sharp(cache, Measure::sharp);
  if (sharp.buddies >= enough) return sharp;
  Formula light(cache, Measure::light);
  if (light.buddies < sharp.buddies - clear_lead) return sharp;
  Formula heavy(cache, Measure::heavy);
  if (std::max(light.buddies, heavy.buddies) < sharp.buddies + clear_lead) return sharp;
  return heavy.buddies > light.buddies ? heavy : light;
}

// A tile seen from one of its sides: line 0 is the edge.
PixelView from_side(const Plane& plane, Turning turning, std::uint32_t pose, int side) {
  const PixelView view = plane.view(static_cast<int>(turning.piece(pose))).posed(turning, pose);
  const PixelView across = axis_of(side) == east ? view : view.transposed();
  return side < west ? across.flipped(east) : across;
}

// Between the edge of one and a line of the other. The root keeps a few rough tiles from deciding.
double line_distance(const Plane& plane, const PixelView& one, const PixelView& other, int line) {
  int total = 0;
  for (int place = 0; place < one.extent[south]; ++place)
    total += std::abs(plane.pixels[one.index(east, 0, place)].colours[0] -
                      plane.pixels[other.index(east, line, place)].colours[0]);
  return std::sqrt(total);
}

// From the number of pixels that lie between two lines of a tile which differ as much as best buddies do across
// their seam. That number falls short of the gap, since buddies are the seams that happen to match well.
int find_gap(const Plane& plane, const BorderCache& cache, const Formula& formula) {
  constexpr int widest = 32;
  constexpr double shortfall = 1.5;
  const double least_sign = formula.buddies > 0.6 ? 0.4 : 0;
  const int most = std::min(widest, cache.tiles.most_trim());
  std::vector<double> inside(most + 1);
  double across = 0;
  for (const auto& [pose, side, other] : formula.pairs) {
    if (most == 0 || !cache.tiles.has_seams(axis_of(side))) continue;
    const PixelView one = from_side(plane, cache.turning, pose, side),
                    two = from_side(plane, cache.turning, other, opposite(side));
    across += 2 * line_distance(plane, one, two, 0);
    for (int between = 0; between <= most; ++between)
      inside[between] += line_distance(plane, one, one, between + 1) + line_distance(plane, two, two, between + 1);
  }
  const auto after = std::ranges::find_if(inside, [&](double distance) { return distance >= across; });
  if (after == inside.begin()) return 0;
  if (after == inside.end()) return most;
  const double between = static_cast<double>(after - inside.begin()) - (*after - across) / (*after - after[-1]);
  return between < least_sign ? 0 : std::min(static_cast<int>(std::lround(shortfall * (between + 1))), most);
}

// JPEG halves the chroma even at its best quality, which mixes each edge with its neighbour's in the input.
bool has_smeared_chroma(const Plane& plane, const Tiles& tiles) {
  constexpr int deep = 4;
  constexpr double telling_ratio = 1.5;
  if (tiles.most_trim() < deep) return false;
  double at_edge = 0, inside = 0;
  for (const std::uint32_t side : sample_sides(tiles, {})) {
    const PixelView view = from_side(plane, {}, side / sides, static_cast<int>(side % sides));
    for (int place = 0; place < view.extent[south]; ++place) {
      const auto jump = [&](int line) {
        const auto& one = plane.pixels[view.index(east, line, place)].colours;
        const auto& other = plane.pixels[view.index(east, line + 1, place)].colours;
        return std::abs(one[1] - other[1]) + std::abs(one[2] - other[2]);
      };
      at_edge += jump(0);
      inside += jump(deep);
    }
  }
  return at_edge > telling_ratio * inside;
}

Training damage_under(const BorderCache& cache, const Formula& formula, std::optional<int> gap) {
  const Plane plane(cache.tiles);
  // A photograph that was a JPEG before it was cut may keep its blocks in line, but then `sharp` does best.
  const bool may_be_jpeg = formula.measure != Measure::sharp && cache.tiles.names.empty() && gap.value_or(0) == 0;
  int quality = may_be_jpeg ? jpeg_quality(plane) : 0;
  constexpr int too_fine_to_tell = 95;
  if (quality == 0 && gap.value_or(0) == 0 && has_smeared_chroma(plane, cache.tiles)) quality = too_fine_to_tell;
  return {.gap = gap ? *gap : quality != 0 ? 0 : find_gap(plane, cache, formula), .jpeg_quality = quality};
}

// By depth, the mean jump in grey from a pixel to the next inward.
std::vector<double> jumps_inward(const Tiles& tiles, int depths) {
  constexpr int most_sampled = 128, places = 16;
  const auto [width, height] = tiles.piece_size();
  std::vector<double> jumps(depths);
  double count = 0;
  for (int piece = 0; piece < tiles.count(); piece += divide_up(tiles.count(), most_sampled)) {
    for (int item = 0; item < sides * places; ++item) {
      const int side = item % sides, axis = axis_of(side);
      if (!tiles.has_seams(axis)) continue;
      const int place = (axis == east ? height : width) * (places + 2 * (item / sides)) / (4 * places);
      const auto grey = [&](int inward) {
        const int line = side < west ? (axis == east ? width : height) - 1 - inward : inward;
        return grey_at(tiles.pieces[piece], axis == east ? Point{line, place} : Point{place, line});
      };
      for (int depth = 0; depth < depths; ++depth) jumps[depth] += std::abs(grey(depth) - grey(depth + 1));
      ++count;
    }
  }
  for (double& jump : jumps) jump /= count;
  return jumps;
}

}  // namespace

// Where an outline ends, greys jump more than they do further in. It is trimmed if that gives more best buddies.
int find_trim(const Tiles& tiles, Turning turning) {
  constexpr int deepest = 32;
  const int depths = std::min(tiles.most_trim(), deepest);
  if (depths < 4) return 0;
  const std::vector<double> jumps = jumps_inward(tiles, depths);
  std::vector<double> deep(jumps.begin() + depths / 2, jumps.end());
  std::ranges::sort(deep);
  const double usual = deep[deep.size() / 2];
  int trim = 0;
  for (int depth = 0; depth < depths * 2 / 3; ++depth) {
    if (jumps[depth] > (depth < 2 ? 1.4 * usual + 0.5 : 2 * usual + 1)) trim = depth + 1;
  }
  if (trim == 0) return 0;
  const Tiles trimmed = tiles.trimmed(trim);
  BorderCache whole{tiles, turning}, inside{trimmed, turning};
  const Formula formula = best_formula(whole);
  if (formula.measure != Measure::sharp && jpeg_quality(Plane(tiles)) != 0) return 0;
  return best_formula(inside).buddies > formula.buddies + clear_lead ? trim : 0;
}

Training find_damage(BorderCache& borders, std::optional<int> gap) {
  return damage_under(borders, best_formula(borders), gap);
}

Measure choose_measure(BorderCache& borders, bool may_learn, std::optional<int> gap) {
  if (borders.tiles.all_alike()) return Measure::sharp;
  const Formula formula = best_formula(borders);
  if (!may_learn || !can_learn(borders.tiles, borders.turning, gap.value_or(0))) return formula.measure;
  const auto [columns, rows] = borders.tiles.grid;
  const double inner = columns == 1 || rows == 1 ? 1 - 1.0 / (columns * rows) : 1 - 0.5 / columns - 0.5 / rows;
  const double buddies = formula.buddies / inner;

  // Between these shares, training pays only for a page or for damage that it is told of.
  constexpr double good = 0.8, poor = 0.7;
  constexpr int wide_gap = 4;
  if (buddies >= good) return formula.measure;
  const Training damage = damage_under(borders, formula, gap);
  const bool pays = damage.gap >= wide_gap || damage.jpeg_quality != 0 || paper_of(borders.tiles) ||
                    buddies < poor * (1 - share_of_flat_sides(borders.tiles));
  return pays && can_learn(borders.tiles, borders.turning, damage.gap) ? Measure::learned : formula.measure;
}

}  // namespace evo::jigsaw
