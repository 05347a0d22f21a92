// The program's puzzles.
#pragma once

#include "host/commands/program.h"

namespace evo {

std::vector<PuzzleRow> all_puzzles();

}  // namespace evo
