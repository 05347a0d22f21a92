// The whole program, for a list of puzzles.
#pragma once

#include <vector>

#include "host/commands/command.h"
#include "puzzles/common/puzzle.h"

namespace evo {

struct PuzzleRow {
  const PuzzleKind* kind;
  std::function<void(Command& program)> add_commands;
};

struct ProgramTitle {
  std::string name = "evopuzzle";
  std::string about = "Evolves answers to puzzles, on CUDA and on the CPU";
};

// Takes main()'s arguments, and returns its status.
int run_program(const std::vector<PuzzleRow>& puzzles, int count, const char* const* arguments,
                const ProgramTitle& title = {});

}  // namespace evo
