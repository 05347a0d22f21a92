// What --help prints.
#pragma once

#include "host/commands/command.h"

namespace evo {

// `words` are those that name the command, from the program's own: "evopuzzle jigsaw solve". Lines fit the
// terminal.
std::string help_text(const Outline& command, const std::string& words);

}  // namespace evo
