// Completion in a shell. Its script asks the program at each Tab, so the two cannot disagree.
#pragma once

#include <string_view>

#include "host/commands/command.h"

namespace evo {

// The first argument with which a script asks. The words typed so far follow it.
inline constexpr std::string_view completion_request = "--complete";

// Throws InputError for a shell that it does not know.
std::string completion_script(const std::string& program, const std::string& shell);

// What the last of `words` may become: a line each, perhaps with a tab and a description. If there is nothing, the
// shell offers files.
std::string completions(const Outline& program, const std::vector<std::string>& words);

}  // namespace evo
