// `evopuzzle jigsaw`.
#pragma once

#include "host/commands/command.h"

namespace evo {

void add_jigsaw_commands(Command& program);

}  // namespace evo
