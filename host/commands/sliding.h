// `evopuzzle sliding`.
#pragma once

#include "host/commands/command.h"

namespace evo {

void add_sliding_commands(Command& program);

}  // namespace evo
