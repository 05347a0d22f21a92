// One scene of shapes and numbers, written as SVG or painted by OpenCV.
#include "puzzles/eternity/drawing.h"

#include <fmt/format.h>

#include <algorithm>

#include "puzzles/eternity/board_files.h"
#include "puzzles/eternity/output.h"
#include "puzzles/eternity/patterns.h"
#include "puzzles/eternity/rules.h"
#include "puzzles/pictures/picture_files.h"

namespace evo::eternity {
namespace {

constexpr int pitch = 2 * half_piece + 2;  // which leaves a line between two pieces
constexpr int margin = 36;
constexpr int small_type = 11, large_type = 15;  // the heights of digits
constexpr Rgb ink = 0x000000, paper = 0xFFFFFF, vacant = 0xE6E6E6, gold = 0xFFD21F, red = 0xF00000;

constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
@page { margin: 10mm }
body { max-width: 60rem; margin: 1rem auto; padding: 0 1rem; font: 15px/1.4 system-ui, sans-serif; print-color-adjust: exact }
h1 { font-size: 1.3rem }
svg { display: block; max-width: 100%; max-height: 225mm; width: auto; height: auto; margin: auto }
section { break-before: page; container-type: inline-size; margin-top: 2rem }
table { border-collapse: collapse; margin: auto; text-align: center; font-size: min(18px, 30cqw / var(--columns)) }
td { border: 1px solid #999; padding: 0.9em 0.2em }
th { padding: 0.3em }
.clue { background: #ffd21f }
.east { border-right: 4px solid #f00000 }
.south { border-bottom: 4px solid #f00000 }
@media print { body { margin: 0; padding: 0 } a { display: none } }
</style>
)";

// The corners are about `centre`, as they would be for the north side.
void add_shape(Scene& scene, Point centre, int side, std::vector<Point> corners, Rgb fill) {
  for (Point& corner : corners) {
    for (int turn = 0; turn < side; ++turn) corner = {-corner.y, corner.x};
    corner = {centre.x + corner.x, centre.y + corner.y};
  }
  scene.shapes.push_back({std::move(corners), fill});
}

std::vector<Point> box(int reach_x, int reach_y, int y = 0) {
  return {{-reach_x, y - reach_y}, {reach_x, y - reach_y}, {reach_x, y + reach_y}, {-reach_x, y + reach_y}};
}

Size size_of(const Instance& instance) {
  return {instance.width * pitch + 2 * margin, instance.height * pitch + 2 * margin};
}

Point centre_of(const Instance& instance, int cell) {
  return {margin + cell % instance.width * pitch + pitch / 2, margin + cell / instance.width * pitch + pitch / 2};
}

// By cell: whether it holds its clue.
std::vector<bool> held_clues(const PieceSet& set, const Board& board) {
  const Board clues = known_clues(set);
  std::vector<bool> held;
  for (const Placement clue : clues) held.push_back(clue != empty);
  for (const int cell : broken_clues(set.instance, clues, board)) held[cell] = false;
  return held;
}

// A colour at a time, so that shapes of one fill come together.
void add_patterns(Scene& scene, const Instance& instance, const Board& board) {
  std::array<std::vector<std::pair<int, int>>, most_colours> sides_by_colour;
  for (int cell = 0; cell < instance.cells(); ++cell) {
    if (board[cell] == empty)
      add_shape(scene, centre_of(instance, cell), north, box(half_piece, half_piece), vacant);
    for (int side = 0; side < sides && board[cell] != empty; ++side)
      sides_by_colour[shown(instance, board[cell])[side]].emplace_back(cell, side);
  }
  for (Colour colour = 0; colour < most_colours; ++colour) {
    for (const Scene::Shape& shape : pattern_of(colour)) {
      for (const auto& [cell, side] : sides_by_colour[colour])
        add_shape(scene, centre_of(instance, cell), side, shape.corners, shape.fill);
    }
  }
}

Scene scene_of(const PieceSet& set, const Board& board) {
  const Instance& instance = set.instance;
  const Size size = size_of(instance);
  const Point middle{size.width / 2, size.height / 2};
  Scene scene;
  add_shape(scene, middle, north, box(middle.x, middle.y), paper);
  add_shape(scene, middle, north, box(middle.x - margin + 1, middle.y - margin + 1), ink);
  add_patterns(scene, instance, board);

  const std::vector<bool> clues = held_clues(set, board);
  for (int cell = 0; cell < instance.cells(); ++cell) {
    const Point centre = centre_of(instance, cell);
    if (cell < instance.width)
      scene.labels.push_back({{centre.x, margin / 2}, std::to_string(cell + 1), large_type, ink});
    if (cell % instance.width == 0)
      scene.labels.push_back({{margin / 2, centre.y}, std::to_string(cell / instance.width + 1), large_type, ink});
    if (board[cell] == empty) continue;
    const std::string name = placement_name(set, board[cell]);
    const int reach = std::min(half_piece - 1, 4 * static_cast<int>(name.size()) + 1);
    add_shape(scene, centre, north, box(reach + 1, small_type / 2 + 5), ink);
    add_shape(scene, centre, north, box(reach, small_type / 2 + 4), clues[cell] ? gold : paper);
    scene.labels.push_back({centre, name, small_type, ink});
  }
  const Verdict verdict = judge(instance, board);
  for (const Seam seam : verdict.mismatches) {
    add_shape(scene, centre_of(instance, seam.cell), seam.side, box(half_piece - 4, 6, -pitch / 2), paper);
    add_shape(scene, centre_of(instance, seam.cell), seam.side, box(half_piece - 6, 4, -pitch / 2), red);
  }
  scene.labels.push_back({{middle.x, size.height - margin / 2},
                          fmt::format("score {} of {}", verdict.score, instance.inner_edges()),
                          large_type,
                          ink});
  return scene;
}

std::string table_of(const PieceSet& set, const Board& board) {
  const Instance& instance = set.instance;
  const std::vector<bool> clues = held_clues(set, board);
  const std::vector<Seam> mismatches = judge(instance, board).mismatches;
  std::string html = fmt::format(R"(<table style="--columns: {}"><tr><th>)", instance.width + 1);
  for (int column = 1; column <= instance.width; ++column) html += fmt::format("<th>{}", column);
  for (int cell = 0; cell < instance.cells(); ++cell) {
    const auto mismatched = [&](Side side) { return std::ranges::count(mismatches, Seam{cell, side}) != 0; };
    if (cell % instance.width == 0) html += fmt::format("\n<tr><th>{}", cell / instance.width + 1);
    html += fmt::format(R"(<td class="{}{}{}">{})", clues[cell] ? "clue " : "", mismatched(east) ? "east " : "",
                        mismatched(south) ? "south" : "",
                        board[cell] == empty ? "" : placement_name(set, board[cell]));
  }
  return html + "</table>\n";
}

}  // namespace

Picture picture_of(const PieceSet& set, const Board& board) {
  Picture picture = Picture::blank(size_of(set.instance));
  Scene scene = scene_of(set, board);
  for (Scene::Label& label : scene.labels) label.height -= 2;  // OpenCV's type is wider than a browser's
  paint(picture, scene);
  return picture;
}

std::string svg_of(const PieceSet& set, const Board& board) {
  const Scene scene = scene_of(set, board);
  std::string svg =
      fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                  R"(font-family="Arial, Helvetica, sans-serif" font-size="15" text-anchor="middle">)"
                  "\n",
                  size_of(set.instance).width, size_of(set.instance).height);
  for (auto shape = scene.shapes.begin(); shape != scene.shapes.end();) {
    const Rgb fill = shape->fill;
    svg += fmt::format(R"(<path fill="#{:06X}" d=")", fill);
    for (; shape != scene.shapes.end() && shape->fill == fill; ++shape) {
      const std::vector<Point>& corners = shape->corners;
      svg += fmt::format("M{} {}l", corners[0].x, corners[0].y);
      for (std::size_t i = 1; i < corners.size(); ++i)
        svg += fmt::format("{: }{: }", corners[i].x - corners[i - 1].x, corners[i].y - corners[i - 1].y);
      svg += 'z';
    }
    svg += "\"/>\n";
  }
  for (const Scene::Label& label : scene.labels) {
    svg += fmt::format("<text x=\"{}\" y=\"{}\"{}>{}</text>\n", label.centre.x, label.centre.y + label.height / 2,
                       label.height == large_type ? R"( font-size="21")" : "", label.text);
  }
  return svg + "</svg>\n";
}

std::string page_of(const PieceSet& set, const Board& board) {
  return fmt::format(
      "{0}<title>{1}</title>\n<h1>{1}</h1>\n"
      "<p>139/2 means piece 139, turned clockwise by two quarters from the way that its file lists it. Clues are "
      "on "
      "gold, and mismatches are red. <a href=\"{2}\">Open it in the viewer.</a></p>\n"
      "{3}<section>{4}</section>\n</html>\n",
      page_head, board_standing(set, board), link_of(set, board), svg_of(set, board), table_of(set, board));
}

}  // namespace evo::eternity
