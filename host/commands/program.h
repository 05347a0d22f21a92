// The whole program, for a list of puzzles.
#pragma once

#include <vector>

#include "host/commands/command.h"
#include "puzzles/common/puzzle.h"

namespace evo {

struct PuzzleRow {
  const PuzzleKind* kind;
  void (*add_commands)(Command& program);
};

// Takes main()'s arguments, and returns its status.
int run_program(const std::vector<PuzzleRow>& puzzles, int count, const char* const* arguments);

}  // namespace evo
