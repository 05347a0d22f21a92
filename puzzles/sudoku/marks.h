// A grid with pencil marks, and the techniques that people work it with. The rater, the generator and the exact
// solver share it.
#pragma once

#include <span>

#include "puzzles/sudoku/rules.h"

namespace evo::sudoku {

// Easiest first.
enum class Technique : std::uint8_t {
  box_single,     // a digit with one place in a box
  line_single,    // or in a row or a column
  naked_single,   // a cell with one candidate
  partition,      // a candidate that no way of making a sum has
  forced_by_sum,  // a digit that every way of making a sum has, or that its box or line forces into it
  intersection,   // of a box and a line
  subset,         // naked or hidden, of two to four
  fish,           // X-wing, swordfish and jellyfish
  wing,           // XY and XYZ
  trial,          // a candidate from which singles and partitions reach a contradiction
  guess,
};

// Which cells make each unit, and the reverse.
struct Layout {
  Shape shape;
  std::vector<std::uint16_t> members;                // by unit and place
  std::vector<std::array<std::uint8_t, 3>> units{};  // by cell

  static const Layout& of(Shape shape);

  [[nodiscard]] std::span<const std::uint16_t> unit(int number) const {
    return std::span(members).subspan(number * shape.size(), shape.size());
  }
};

class Marks {
 public:
  explicit Marks(const Clues& clues);

  [[nodiscard]] const Layout& layout() const { return *layout_; }
  [[nodiscard]] const std::optional<Thirds>& thirds() const { return thirds_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] int open_cells() const { return open_cells_; }
  [[nodiscard]] bool broken() const { return broken_; }

  // Sets of digits have bit 0 for the digit 1. A filled cell has no candidates.
  [[nodiscard]] std::uint32_t candidates(int cell) const { return candidates_[cell]; }
  [[nodiscard]] std::uint32_t digit(int cell) const { return 1U << grid_[cell] >> 1; }

  void place(int cell, std::uint32_t digit);
  void strike(int cell, std::uint32_t digits);

  // Finds all that a technique before `trial` shows, and only then acts on it, so that mirroring or relabelling a
  // puzzle changes nothing. Returns how many cells changed.
  int sweep(Technique technique);

  // The three kinds of single in one sweep.
  int sweep_singles();

 private:
  const Layout* layout_;
  std::optional<Thirds> thirds_;
  std::vector<std::uint32_t> candidates_;
  Grid grid_;
  int open_cells_;
  bool broken_ = false;
};

}  // namespace evo::sudoku
