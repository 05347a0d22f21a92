// From pixels to borders. JPEG smears colour across the false seams of a shuffled picture, so the measures for it
// look further inside, and trust chroma less.
#include "puzzles/jigsaw/measure.h"

#include <algorithm>
#include <cmath>

namespace evo::jigsaw {
namespace {

// In rough texture an edge pixel is mostly noise, which blending and smoothing calm.
struct Recipe {
  Metric metric;
  int chroma_inset = 0;   // pixels from the edge
  float inner_luma = 0;   // the share of the edge's luma that is taken from the next pixel inward
  Colour smoothing{};     // the share of each place that is taken from each of its neighbours along the seam
  int chroma_passes = 0;  // of further smoothing
};

constexpr std::array<Recipe, measure_names.size()> recipes{{
    {{false, 2, 0.25F}, 0, 0.2F, {0.08F, 0, 0}},
    {{false, 6, 128}, 2, 0.3F, {0.25F, 0.25F, 0.25F}, 4},
    {{false, 12, 300}, 2, 0.4F, {0.25F, 0.25F, 0.25F}, 8},
    {{true}},
    {{true}},
    {{.learned = true}},
}};

// JPEG's conversion, less its offsets, which cancel.
Colour luma_and_chroma(Colour rgb) {
  const auto [red, green, blue] = rgb;
  const float luma = 0.299F * red + 0.587F * green + 0.114F * blue;
  return {luma, 0.564F * (blue - luma), 0.713F * (red - luma)};
}

// CIE L*a*b* of sRGB, under D65. It is rounded, since maths libraries differ in their last bits.
Colour lab(Colour rgb) {
  const auto linear = [](double level) {
    return level <= 10.31 ? level / 3294.6 : std::pow((level / 255 + 0.055) / 1.055, 2.4);
  };
  const auto response = [](double t) { return t > 0.008856 ? std::cbrt(t) : 7.787 * t + 16.0 / 116; };
  const auto rounded = [](double value) { return static_cast<float>(std::round(value * 64) / 64); };
  const double red = linear(rgb.y), green = linear(rgb.cb), blue = linear(rgb.cr);
  const double x = response((0.4124 * red + 0.3576 * green + 0.1805 * blue) / 0.95047);
  const double y = response(0.2126 * red + 0.7152 * green + 0.0722 * blue);
  const double z = response((0.0193 * red + 0.1192 * green + 0.9505 * blue) / 1.08883);
  return {rounded(116 * y - 16), rounded(500 * (x - y)), rounded(200 * (y - z))};
}

Colour colour_at(const Picture& piece, int side, int place, int inward, Measure measure) {
  const int last = (axis_of(side) == 0 ? piece.size.width : piece.size.height) - 1;
  const int across = side < west ? std::max(last - inward, 0) : std::min(inward, last);
  const auto [red, green, blue] = piece.colour(axis_of(side) == 0 ? Point{across, place} : Point{place, across});
  const Colour rgb = Colour{float(red), float(green), float(blue)} * (1.0F / 257);
  return measure == Measure::rgb ? rgb : measure == Measure::lab ? lab(rgb) : luma_and_chroma(rgb);
}

void smooth(std::vector<BorderPlace>& border, Colour share) {
  const auto blend = [&](Colour before, Colour here, Colour after) {
    const Colour pull = before + after - here * 2;
    return here + Colour{pull.y * share.y, pull.cb * share.cb, pull.cr * share.cr};
  };
  BorderPlace before = border.front();
  for (std::size_t place = 0; place < border.size(); ++place) {
    const BorderPlace here = border[place];
    const BorderPlace after = border[std::min(place + 1, border.size() - 1)];
    border[place] = {blend(before.edge, here.edge, after.edge),
                     blend(before.gradient, here.gradient, after.gradient)};
    before = here;
  }
}

std::vector<BorderPlace> border_of(const Picture& piece, int side, Measure measure) {
  const Recipe& recipe = recipes[static_cast<int>(measure)];
  std::vector<BorderPlace> border(axis_of(side) == 0 ? piece.size.height : piece.size.width);
  for (int place = 0; place < std::ssize(border); ++place) {
    const auto from = [&](int inward) {
      const Colour outer = colour_at(piece, side, place, inward, measure);
      return BorderPlace{
          outer, recipe.metric.euclidean ? Colour{} : outer - colour_at(piece, side, place, inward + 1, measure)};
    };
    const BorderPlace luma = from(0);
    border[place] = recipe.chroma_inset == 0 ? luma : from(recipe.chroma_inset);
    border[place].edge.y = luma.edge.y - luma.gradient.y * recipe.inner_luma;
    border[place].gradient.y = luma.gradient.y;
  }
  smooth(border, recipe.smoothing);
  for (int pass = 0; pass < recipe.chroma_passes; ++pass)
    smooth(border, {0, recipe.smoothing.cb, recipe.smoothing.cr});
  return border;
}

}  // namespace

Borders borders_of(const Tiles& tiles, Turning turning, Measure measure, Training training) {
  const Size size = tiles.piece_size();
  Borders borders{turning.pose(tiles.count()),
                  turning,
                  {size.height, size.width},
                  recipes[static_cast<int>(measure)].metric,
                  {}};
  if (measure == Measure::learned) {
    borders.training = std::make_shared<TrainingSet>(training_set(tiles, turning, training));
    return borders;
  }
  borders.places.reserve(borders.perimeter.start(borders.poses, east));
  for (const Picture& piece : tiles.pieces) {
    std::array<std::vector<BorderPlace>, sides> own;
    for (int side = 0; side < sides; ++side) own[side] = border_of(piece, side, measure);
    for (std::uint32_t way = 0; way < turning.ways(); ++way) {
      for (int side = 0; side < sides; ++side) {
        // Places run clockwise on the north and east sides, and the other way on the other two. A mirror reverses
        // that.
        const int from = turning.own_side(way, side);
        const auto clockwise = [](int which) { return which == north || which == east; };
        if ((clockwise(from) == clockwise(side)) != turning.mirrored(way)) {
          borders.places.insert(borders.places.end(), own[from].begin(), own[from].end());
        } else {
          borders.places.insert(borders.places.end(), own[from].rbegin(), own[from].rend());
        }
      }
    }
  }
  return borders;
}

}  // namespace evo::jigsaw
