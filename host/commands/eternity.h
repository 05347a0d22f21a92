// `evopuzzle eternity`.
#pragma once

#include "host/commands/command.h"

namespace evo {

void add_eternity_commands(Command& program);

}  // namespace evo
