// The generic GA's options, as settings.
#pragma once

#include "kernels/evolution/ga_options.h"
#include "puzzles/common/settings.h"

namespace evo {

// For a PuzzleKind's list, followed by the puzzle's own.
std::vector<Parameter> ga_parameters(const std::vector<Parameter>& more = {});

// Fills in what `settings` leaves open from a method's options, whose `island_size` is the default population.
// Throws InputError if the islands cannot share the population.
void default_to_ga(Settings& settings, const GaOptions& method);

// From resolved settings.
GaOptions ga_options(const Settings& settings);

}  // namespace evo
