// Checking grids, cell by cell.
#include "puzzles/sudoku/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "puzzles/common/errors.h"

namespace evo::sudoku {
namespace {

// The digits in each row, column and box.
class UnitContents {
 public:
  // Calls `repeat(cell)` for each cell whose digit a unit of its own already has.
  template <class Repeat>
  UnitContents(Shape shape, const Grid& grid, Repeat repeat) {
    for (int row = 0, cell = 0; row < shape.size(); ++row) {
      std::uint32_t* box = &boxes_[row - row % shape.box_height];
      for (int column = 0; column < shape.size(); ++box) {
        for (const int end = column + shape.box_width; column < end; ++column, ++cell) {
          const std::uint32_t digit = 1U << grid[cell] >> 1;
          if (((rows_[row] | columns_[column] | *box) & digit) != 0) repeat(cell);
          for (std::uint32_t* unit : {&rows_[row], &columns_[column], box}) *unit |= digit;
        }
      }
    }
  }

  [[nodiscard]] int digits() const {
    int count = 0;
    for (const auto& units : {rows_, columns_, boxes_}) {
      for (const std::uint32_t unit : units) count += std::popcount(unit);
    }
    return count;
  }

 private:
  std::array<std::uint32_t, Shape::largest> rows_{}, columns_{}, boxes_{};
};

bool share_a_unit(Shape shape, int one, int other) {
  const auto [row, column] = std::div(one, shape.size());
  const auto [other_row, other_column] = std::div(other, shape.size());
  return row == other_row || column == other_column ||
         (row / shape.box_height == other_row / shape.box_height &&
          column / shape.box_width == other_column / shape.box_width);
}

std::string rule_broken_by(const Clues& clues, const Grid& grid) {
  const int size = clues.shape.size();
  int second = -1;
  const UnitContents contents(clues.shape, grid, [&](int cell) { second = second < 0 ? cell : second; });
  for (int first = 0; first < second; ++first) {
    if (grid[first] != grid[second] || !share_a_unit(clues.shape, first, second)) continue;
    return fmt::format("the {} at row {}, column {} clashes with the one at row {}, column {}",
                       digit_name(grid[first], clues.notation), first / size + 1, first % size + 1,
                       second / size + 1, second % size + 1);
  }
  for (int clue = 0; clues.frame && clue < 36; ++clue) {
    const Side side = sides[clue / 9];
    const auto [a, b, c] = cells_beside(side, clue % 9);
    const int wanted = clues.frame->sums[clue];
    const int sum = grid[a] + grid[b] + grid[c];
    if (wanted == 0 || grid[a] * grid[b] * grid[c] == 0 || sum == wanted) continue;
    return fmt::format("the three digits at the {} of {} {} add up to {}, not {}", side_names[clue / 9],
                       side == Side::top || side == Side::bottom ? "column" : "row", clue % 9 + 1, sum, wanted);
  }
  return "";
}

bool extends(const Clues& clues, const Grid& grid) {
  return std::ranges::equal(clues.givens, grid, [&](int given, int digit) {
    return given == 0 ? digit <= clues.shape.size() : digit == given;
  });
}

}  // namespace

std::optional<Shape> shape_of_size(int size) {
  if (size > Shape::largest) return std::nullopt;
  for (int height = 5; height >= 2; --height) {
    if (height * height <= size && size % height == 0) return Shape{size / height, height};
  }
  return std::nullopt;
}

std::string digit_name(int digit, Notation notation) {
  if (digit == 0) return ".";
  if (notation == Notation::numbers) return std::to_string(digit);
  const int shift = notation == Notation::letters ? 9 : notation == Notation::hexadecimal ? -1 : 0;
  return {"0123456789ABCDEFGHIJKLMNOPQRSTUVWXY"[digit + shift]};
}

std::array<int, 3> cells_beside(Side side, int line) {
  const int start = side == Side::top || side == Side::left ? 0 : 6;
  const bool down = side == Side::top || side == Side::bottom;
  const auto cell = [&](int along) { return down ? 9 * along + line : 9 * line + along; };
  return {cell(start), cell(start + 1), cell(start + 2)};
}

Frame frame_of(const Grid& solution) {
  Frame frame;
  for (const Side side : sides) {
    for (int line = 0; line < 9; ++line) {
      for (const int cell : cells_beside(side, line)) frame.at(side, line) += solution[cell];
    }
  }
  return frame;
}

Thirds thirds_of(const Frame& frame) {
  Thirds thirds{};
  for (int line = 0; line < 18; ++line) {
    const int first = frame.at(line < 9 ? Side::left : Side::top, line % 9);
    const int last = frame.at(line < 9 ? Side::right : Side::bottom, line % 9);
    thirds[3 * line] = first;
    thirds[3 * line + 1] = first != 0 && last != 0 ? std::max(45 - first - last, 1) : 0;
    thirds[3 * line + 2] = last;
  }
  return thirds;
}

std::string clash_in(const Clues& clues) { return rule_broken_by(clues, clues.givens); }

int count_holes(const Clues& clues, const Grid& grid) {
  if (!extends(clues, grid)) throw BrokenRule("it is not a grid with the puzzle's givens");
  if (const std::string rule = rule_broken_by(clues, grid); !rule.empty()) throw BrokenRule(rule);
  return static_cast<int>(std::ranges::count(grid, 0));
}

int count_conflicts(const Clues& clues, const Grid& grid) {
  if (!extends(clues, grid) || std::ranges::count(grid, 0) != 0) {
    throw BrokenRule("it is not a full grid with the puzzle's givens");
  }
  return 3 * clues.shape.cells() - UnitContents(clues.shape, grid, [](int /*cell*/) {}).digits();
}

bool solves(const Clues& clues, const Grid& grid) {
  return extends(clues, grid) && std::ranges::count(grid, 0) == 0 && rule_broken_by(clues, grid).empty();
}

}  // namespace evo::sudoku
