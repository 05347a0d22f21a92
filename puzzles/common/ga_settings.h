// The generic GA's options, as settings.
#pragma once

#include "kernels/evolution/ga_options.h"
#include "puzzles/common/settings.h"

namespace evo {

// Which of `words` a parameter is, as the enumerator in the same place. Throws InputError if it is none.
std::size_t place_of_choice(const Settings& settings, std::string_view name,
                            const std::vector<std::string>& words);

template <class Enum>
Enum chosen(const Settings& settings, std::string_view name, const std::vector<std::string>& words) {
  return static_cast<Enum>(place_of_choice(settings, name, words));
}

// For a PuzzleKind's list, followed by the puzzle's own.
std::vector<Parameter> ga_parameters(const std::vector<Parameter>& more = {});

// Throws InputError unless the population makes equal islands of at least `smallest`.
std::uint32_t island_size(const Settings& settings, std::uint32_t smallest);

// Fills in what `settings` leaves open from a method's options, whose `island_size` is the default population.
// Throws InputError if the islands cannot share the population.
void default_to_ga(Settings& settings, const GaOptions& method);

// From resolved settings.
GaOptions ga_options(const Settings& settings);

}  // namespace evo
