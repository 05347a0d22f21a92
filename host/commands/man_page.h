// The man page, made from the commands themselves.
#pragma once

#include "host/commands/command.h"

namespace evo {

// In roff, for section 1.
std::string man_page(const Outline& program, const std::string& version);

}  // namespace evo
