// A pattern is half of a motif on a ground, so two sides that match make a whole one.
#include "puzzles/eternity/patterns.h"

namespace evo::eternity {
namespace {

constexpr Rgb grey = 0x8C8C8C, black = 0x141414, white = 0xFFFFFF;
constexpr int motif_count = 11;
constexpr std::array<Rgb, motif_count> light_grounds{0xFFA94D, 0x8FD3F4, 0xF7A8D0, 0xA5DE7A, 0xFFF06B, 0xC3AEF5,
                                                     0x6FE3C8, 0xE3C39A, 0xF7F7F2, 0x9DB4FF, 0xD5DB4A};
constexpr std::array<Rgb, motif_count> dark_grounds{0x1F56C4, 0x7A4420, 0x1B7A35, 0x7B2FA8, 0x1B2452, 0x0E7C86,
                                                    0xA81E72, 0x3B3B3B, 0x66680F, 0x5E1A2C, 0x0F4529};
static_assert(3 * 2 * motif_count >= most_colours - 1);

// Along the side from its middle, and inward from it.
using Outline = std::vector<Point>;

struct Motif {
  std::vector<Outline> parts;
  Outline hole{};
};

Outline slab(int left, int right, int depth) { return {{left, 0}, {right, 0}, {right, depth}, {left, depth}}; }

Outline half_disc(int x, int radius) {
  const int high = (radius * 92 + 50) / 100, middle = (radius * 71 + 50) / 100, low = (radius * 38 + 50) / 100;
  return {{x - radius, 0}, {x - high, low},      {x - middle, middle}, {x - low, high}, {x, radius},
          {x + low, high}, {x + middle, middle}, {x + high, low},      {x + radius, 0}};
}

const Motif& motif(int number) {
  static const std::array<Motif, motif_count> motifs{
      {{{half_disc(0, 12)}},
       {{slab(-15, 15, 4), slab(-4, 4, 13)}},
       {{{{-16, 0}, {16, 0}, {0, 13}}}},
       {{slab(-15, -10, 12), slab(-2, 2, 12), slab(10, 15, 12)}},
       {{half_disc(0, 13)}, half_disc(0, 7)},
       {{{{-4, 0}, {4, 0}, {16, 12}, {8, 12}}, {{-4, 0}, {4, 0}, {-8, 12}, {-16, 12}}}},
       {{slab(-10, 10, 10)}},
       {{half_disc(-12, 7), half_disc(12, 7)}},
       {{slab(-24, 24, 4)}},
       {{slab(-15, 15, 12)}, slab(-10, 10, 7)},
       {{{{0, 0}, {13, 12}, {-13, 12}}}}}};
  return motifs[number];
}

}  // namespace

std::vector<Scene::Shape> pattern_of(Colour colour) {
  const Outline triangle{{-half_piece, 0}, {half_piece, 0}, {0, half_piece}};
  std::vector<Scene::Shape> shapes{{triangle, grey}};
  if (colour != rim) {
    constexpr int shift = 4;  // of the grounds against the motifs, after every 22
    const int number = colour - 1;
    const bool is_dark = number / motif_count % 2 == 1;
    const Rgb ground =
        (is_dark ? dark_grounds : light_grounds)[(number + number / (2 * motif_count) * shift) % motif_count];
    const Motif& own = motif(number % motif_count);
    shapes = {{triangle, ground}};
    for (const Outline& part : own.parts) shapes.push_back({part, is_dark ? white : black});
    if (!own.hole.empty()) shapes.push_back({own.hole, ground});
  }
  for (Scene::Shape& shape : shapes) {
    for (Point& corner : shape.corners) corner.y -= half_piece;
  }
  return shapes;
}

}  // namespace evo::eternity
