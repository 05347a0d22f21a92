// Solving several jigsaws at once.
#pragma once

#include "host/commands/command.h"
#include "host/run/options.h"
#include "puzzles/jigsaw/reading.h"

namespace evo::jigsaw {

// Each gets the result that it would alone. `options.output` and `source.key` name folders, in which a puzzle's
// files have its own name. One that cannot be read does not stop the rest.
ExitStatus solve_list(const Command& command, const std::vector<std::filesystem::path>& inputs,
                      const Source& source, const RunOptions& options);

// The same for the pictures whose tiles are mixed in `options.input`. They are written as 1.png, 2.png and so on.
ExitStatus solve_bag(const Command& command, int pictures, Source source, const RunOptions& options);

}  // namespace evo::jigsaw
