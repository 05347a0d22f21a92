// `compare`: one search over a grid of options and seeds.
#pragma once

#include "host/commands/command.h"
#include "host/run/options.h"

namespace evo {

// Runs one command of this program, from its words, as if it were the only one.
using CommandRunner = std::function<ExitStatus(const std::vector<std::string>& words)>;

void add_compare(Command& program, const PuzzleKinds& kinds, const CommandRunner& run);

bool holds_comparison(const std::filesystem::path& folder);

// Does the runs that the comparison in `options.run_dir` still lacks.
ExitStatus resume_comparison(const RunOptions& options, const PuzzleKinds& kinds, const CommandRunner& run);

}  // namespace evo
