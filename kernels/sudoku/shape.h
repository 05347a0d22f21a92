// The size of a Sudoku, and how its cells and units are numbered.
#pragma once

#include <cstdint>
#include <vector>

namespace evo::sudoku {

// Row by row: digits from 1, and 0 for an empty cell.
using Grid = std::vector<std::uint8_t>;

// The units are the rows, then the columns, then the boxes.
struct Shape {
  static constexpr int largest = 25;

  int box_width = 3;
  int box_height = 3;

  [[nodiscard]] constexpr int size() const { return box_width * box_height; }
  [[nodiscard]] constexpr int cells() const { return size() * size(); }
  [[nodiscard]] constexpr int units() const { return 3 * size(); }

  [[nodiscard]] constexpr int cell_in(int unit, int place) const {
    const int which = unit % size();
    if (unit < size()) return which * size() + place;
    if (unit < 2 * size()) return place * size() + which;
    const int row = which / box_height * box_height + place / box_width;
    return row * size() + which % box_height * box_width + place % box_width;
  }

  bool operator==(const Shape&) const = default;
};

// A Frame Sudoku's lines are cut into thirds: three to each row, left to right, and then three to each column.
inline constexpr int frame_thirds = 54;

}  // namespace evo::sudoku
