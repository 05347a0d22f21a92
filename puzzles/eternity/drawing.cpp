// One scene of convex shapes and numbers, written as SVG or painted as pixels.
#include "puzzles/eternity/drawing.h"

#include <fmt/format.h>

#include <algorithm>

#include "puzzles/eternity/rules.h"

namespace evo::eternity {
namespace {

using Rgb = std::uint32_t;  // 0xRRGGBB

constexpr int pitch = 72;
constexpr int half = pitch / 2 - 1;  // of a piece, which leaves a line between two
constexpr Rgb ink = 0x1A1A1A, paper = 0xFFFFFF, grey = 0x8C8C8C, vacant = 0xE6E6E6, gold = 0xFFD21F,
              red = 0xF00000;

// A colour is one of these grounds with one of the motifs. None is red, which is kept for mismatches.
constexpr std::array<Rgb, 11> grounds{0xE8913A, 0x2F5FB3, 0x3E9B4F, 0xF2A7C8, 0x7A4B2A, 0x8FD3EE,
                                      0x7B4BA8, 0xF1E36B, 0x178A8A, 0xB5D96A, 0x24305E};

struct Motif {
  int shoulder;  // 0 for half a diamond, up to `motif_size` for half a square
  Rgb fill;
};
constexpr int motif_size = 11;
constexpr std::array<Motif, 5> motifs{{{0, paper}, {0, ink}, {motif_size, paper}, {motif_size, ink}, {6, gold}}};
static_assert(grounds.size() * (motifs.size() + 1) >= most_colours - 1);

// Five pixels by seven, a byte to a row, for the digits and the minus sign.
constexpr int glyph_width = 5, glyph_height = 7, glyph_scale = 2;
constexpr int glyph_pitch = (glyph_width + 1) * glyph_scale;
constexpr std::array<std::uint64_t, 11> glyphs{
    0x0E11111111110E, 0x040C040404040E, 0x0E11010204081F, 0x0E11010601110E, 0x02060A121F0202, 0x1F101E0101110E,
    0x0608101E11110E, 0x1F010204080808, 0x0E11110E11110E, 0x0E11110F01020C, 0x0000001F000000};

// Convex, with its corners clockwise.
struct Shape {
  std::vector<Point> corners;
  Rgb fill;
};

struct Label {
  Point centre;
  std::string digits;
};

struct Scene {
  Size size;
  std::vector<Shape> shapes{};
  std::vector<Label> labels{};

  // The corners are about `centre`, as they would be for the north side.
  void add(Point centre, int side, std::vector<Point> corners, Rgb fill) {
    for (Point& corner : corners) {
      for (int turn = 0; turn < side; ++turn) corner = {-corner.y, corner.x};
      corner = {centre.x + corner.x, centre.y + corner.y};
    }
    shapes.push_back({std::move(corners), fill});
  }
};

std::vector<Point> box(int reach_x, int reach_y, int y = 0) {
  return {{-reach_x, y - reach_y}, {reach_x, y - reach_y}, {reach_x, y + reach_y}, {-reach_x, y + reach_y}};
}

void add_side(Scene& scene, Point centre, int side, Colour colour) {
  const Rgb ground = colour == rim ? grey : grounds[(colour - 1) % grounds.size()];
  scene.add(centre, side, {{-half, -half}, {half, -half}, {0, 0}}, ground);
  if (colour <= grounds.size()) return;
  const Motif motif = motifs[(colour - 1) / grounds.size() - 1];
  const int depth = motif_size - half;
  scene.add(centre, side,
            {{-motif_size, -half}, {motif_size, -half}, {motif.shoulder, depth}, {-motif.shoulder, depth}},
            motif.fill);
}

Scene scene_of(const PieceSet& set, const Board& board) {
  const Instance& instance = set.instance;
  const auto centre = [&](int cell) {
    return Point{cell % instance.width * pitch + pitch / 2, cell / instance.width * pitch + pitch / 2};
  };
  const Board clues = known_clues(set);
  const std::vector<int> broken = broken_clues(instance, clues, board);
  Scene scene{{instance.width * pitch, instance.height * pitch}};
  for (int cell = 0; cell < instance.cells(); ++cell) {
    if (board[cell] == empty) {
      scene.add(centre(cell), north, box(half, half), vacant);
      continue;
    }
    for (int side = 0; side < sides; ++side)
      add_side(scene, centre(cell), side, shown(instance, board[cell])[side]);
    const std::string digits = std::to_string(set.numbers[piece_of(board[cell])]);
    const bool is_clue = clues[cell] != empty && std::ranges::count(broken, cell) == 0;
    const int reach = std::min(half, static_cast<int>(digits.size()) * glyph_pitch / 2 + 2);
    scene.add(centre(cell), north, box(reach, glyph_height + 3), is_clue ? gold : paper);
    scene.labels.push_back({centre(cell), digits});
  }
  for (const Seam seam : judge(instance, board).mismatches) {
    scene.add(centre(seam.cell), seam.side, box(half - 4, 7, -pitch / 2), paper);
    scene.add(centre(seam.cell), seam.side, box(half - 6, 5, -pitch / 2), red);
  }
  return scene;
}

void paint(Picture& picture, Point at, Rgb colour) {
  if (at.x < 0 || at.y < 0 || at.x >= picture.size.width || at.y >= picture.size.height) return;
  for (int channel = 0; channel < 3; ++channel) {
    picture.pixels[picture.offset(at) + channel] = static_cast<char>(colour >> (8 * channel));
  }
}

// Whether the pixel's centre is to the right of every side.
bool covers(const Shape& shape, Point pixel) {
  Point from = shape.corners.back();
  for (const Point to : shape.corners) {
    if ((to.x - from.x) * (2 * (pixel.y - from.y) + 1) < (to.y - from.y) * (2 * (pixel.x - from.x) + 1))
      return false;
    from = to;
  }
  return true;
}

void paint(Picture& picture, const Shape& shape) {
  const auto [left, right] = std::ranges::minmax(shape.corners, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(shape.corners, {}, &Point::y);
  for (int y = top.y; y < bottom.y; ++y) {
    for (int x = left.x; x < right.x; ++x) {
      if (covers(shape, {x, y})) paint(picture, {x, y}, shape.fill);
    }
  }
}

void paint(Picture& picture, const Label& label) {
  Point corner{label.centre.x - (static_cast<int>(label.digits.size()) * glyph_pitch - glyph_scale) / 2,
               label.centre.y - glyph_height * glyph_scale / 2};
  for (const char digit : label.digits) {
    const std::uint64_t glyph = digit == '-' ? glyphs.back() : glyphs[digit - '0'];
    for (int y = 0; y < glyph_height * glyph_scale; ++y) {
      for (int x = 0; x < glyph_width * glyph_scale; ++x) {
        const int bit = 8 * (glyph_height - 1 - y / glyph_scale) + glyph_width - 1 - x / glyph_scale;
        if ((glyph >> bit & 1) != 0) paint(picture, {corner.x + x, corner.y + y}, ink);
      }
    }
    corner.x += glyph_pitch;
  }
}

}  // namespace

Picture picture_of(const PieceSet& set, const Board& board) {
  const Scene scene = scene_of(set, board);
  Picture picture = Picture::blank(scene.size);
  for (const Shape& shape : scene.shapes) paint(picture, shape);
  for (const Label& label : scene.labels) paint(picture, label);
  return picture;
}

std::string svg_of(const PieceSet& set, const Board& board) {
  const Scene scene = scene_of(set, board);
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="sans-serif" font-size="19" text-anchor="middle"><rect width="{0}" height="{1}"/>)"
      "\n",
      scene.size.width, scene.size.height);
  for (const Shape& shape : scene.shapes) {
    std::string path;
    for (const Point corner : shape.corners)
      path += fmt::format("{}{} {}", path.empty() ? 'M' : 'L', corner.x, corner.y);
    svg += fmt::format("<path d=\"{}Z\" fill=\"#{:06X}\"/>\n", path, shape.fill);
  }
  for (const Label& label : scene.labels) {
    svg += fmt::format("<text x=\"{}\" y=\"{}\">{}</text>\n", label.centre.x, label.centre.y + glyph_height,
                       label.digits);
  }
  return svg + "</svg>\n";
}

}  // namespace evo::eternity
