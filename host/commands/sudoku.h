// The commands of Sudoku and of Frame Sudoku.
#pragma once

#include "host/commands/command.h"

namespace evo {

void add_sudoku_commands(Command& program);
void add_frame_commands(Command& program);

}  // namespace evo
