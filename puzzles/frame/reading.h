// Frame Sudoku files: lines `top:`, `right:`, `bottom:` and `left:` of nine sums each, and perhaps `givens:`.
#pragma once

#include "puzzles/common/text.h"
#include "puzzles/sudoku/rules.h"

namespace evo::frame {

// A repeated label starts the next puzzle. One that is faulty does not stop the rest. Throws InputError if there
// is no label at all.
std::vector<sudoku::Entry> read_puzzles(const Text& text);

}  // namespace evo::frame
