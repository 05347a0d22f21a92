// The plain rules of Sudoku. A Frame Sudoku is a 9×9 one whose clues include sums.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "kernels/sudoku/shape.h"

namespace evo::sudoku {

// How a puzzle's digits are written: 1–9 and then A–P; 0–F; A–Y; or as numbers up to 25.
enum class Notation : std::uint8_t { usual, hexadecimal, letters, numbers };

enum class Side : std::uint8_t { top, right, bottom, left };
inline constexpr std::array sides{Side::top, Side::right, Side::bottom, Side::left};
inline constexpr std::array side_names{"top", "right", "bottom", "left"};

// The sum of the three cells nearest each side, in each line from the left or from the top; 0 where there is none.
struct Frame {
  std::array<std::uint8_t, 36> sums{};

  std::uint8_t& at(Side side, int line) { return sums[9 * static_cast<int>(side) + line]; }
  [[nodiscard]] int at(Side side, int line) const { return sums[9 * static_cast<int>(side) + line]; }

  bool operator==(const Frame&) const = default;
};

struct Clues {
  Shape shape{};
  Grid givens = Grid(81);
  std::optional<Frame> frame{};
  Notation notation = Notation::usual;

  bool operator==(const Clues&) const = default;
};

// A puzzle of a file, or else what is wrong with it. Givens that only clash are kept.
struct Entry {
  std::size_t line = 0;
  Clues clues{};
  std::string fault{};
};

// The squarest boxes for a side from 4 to 25, no taller than wide. A prime has none.
std::optional<Shape> shape_of_size(int size);

std::string digit_name(int digit, Notation notation);

std::array<int, 3> cells_beside(Side side, int line);
Frame frame_of(const Grid& solution);

// By the numbering in shape.h. A middle third has what its line's two clues leave of 45, or at least 1.
using Thirds = std::array<std::uint8_t, frame_thirds>;
Thirds thirds_of(const Frame& frame);

// Names two equal givens in a unit, or three that miss their sum; empty if there are none.
std::string clash_in(const Clues& clues);

// The empty cells of a grid that breaks no rule, and the digits that the units of a full one lack. Both throw
// BrokenRule if it is not such a grid, or has lost a given.
int count_holes(const Clues& clues, const Grid& grid);
int count_conflicts(const Clues& clues, const Grid& grid);

bool solves(const Clues& clues, const Grid& grid);

}  // namespace evo::sudoku
