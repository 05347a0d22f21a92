// `evopuzzle tetris`.
#pragma once

#include "host/commands/command.h"

namespace evo {

void add_tetris_commands(Command& program);

}  // namespace evo
