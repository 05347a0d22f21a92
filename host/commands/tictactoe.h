// `evopuzzle tictactoe`.
#pragma once

#include "host/commands/command.h"

namespace evo {

void add_tictactoe_commands(Command& program);

}  // namespace evo
