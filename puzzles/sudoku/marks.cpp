// Keeping the marks up to date.
#include "puzzles/sudoku/marks.h"

#include <bit>
#include <map>
#include <mutex>

#include "puzzles/sudoku/techniques.h"

namespace evo::sudoku {
namespace {

int act_on(const Finds& finds, bool placing, Marks& marks) {
  int changed = 0;
  for (int cell = 0, cells = marks.layout().shape.cells(); cell < cells; ++cell) {
    const std::uint32_t digits = finds.digits[cell] & (placing ? ~0U : marks.candidates(cell));
    if (digits == 0) continue;
    placing ? marks.place(cell, digits) : marks.strike(cell, digits);
    ++changed;
  }
  return changed;
}

}  // namespace

const Layout& Layout::of(Shape shape) {
  static std::mutex mutex;
  static std::map<std::pair<int, int>, Layout> known;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = known.try_emplace({shape.box_width, shape.box_height}, Layout{shape, {}});
  Layout& layout = entry->second;
  layout.units.resize(shape.cells());
  for (int unit = 0; is_new && unit < shape.units(); ++unit) {
    for (int place = 0; place < shape.size(); ++place) {
      layout.members.push_back(shape.cell_in(unit, place));
      layout.units[layout.members.back()][unit / shape.size()] = unit;
    }
  }
  return layout;
}

Marks::Marks(const Clues& clues)
    : layout_(&Layout::of(clues.shape)),
      candidates_(clues.shape.cells(), (1U << clues.shape.size()) - 1),
      grid_(clues.shape.cells()),
      open_cells_(clues.shape.cells()) {
  if (clues.frame) thirds_ = thirds_of(*clues.frame);
  for (int cell = 0; cell < clues.shape.cells(); ++cell) {
    if (clues.givens[cell] != 0) place(cell, 1U << (clues.givens[cell] - 1));
  }
}

void Marks::place(int cell, std::uint32_t digit) {
  if ((digit & (digit - 1)) != 0 || (candidates_[cell] & digit) == 0) {
    broken_ = true;
    return;
  }
  grid_[cell] = std::countr_zero(digit) + 1;
  candidates_[cell] = 0;
  --open_cells_;
  bool emptied = false;
  for (const int unit : layout_->units[cell]) {
    for (const int peer : layout_->unit(unit)) {
      emptied |= candidates_[peer] == digit;
      candidates_[peer] &= ~digit;
    }
  }
  broken_ |= emptied;
}

void Marks::strike(int cell, std::uint32_t digits) {
  candidates_[cell] &= ~digits;
  broken_ |= candidates_[cell] == 0 && grid_[cell] == 0;
}

int Marks::sweep(Technique technique) {
  Finds finds(layout_->shape.cells());
  look_for(technique, *this, finds);
  broken_ |= finds.contradiction;
  return act_on(finds, technique <= Technique::naked_single, *this);
}

int Marks::sweep_singles() {
  Finds finds(layout_->shape.cells());
  for (const Technique single : {Technique::box_single, Technique::line_single, Technique::naked_single}) {
    look_for(single, *this, finds);
  }
  broken_ |= finds.contradiction;
  return act_on(finds, true, *this);
}

}  // namespace evo::sudoku
