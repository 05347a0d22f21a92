// The method `munoz`, as settings.
#pragma once

#include "kernels/eternity/munoz.h"
#include "puzzles/common/settings.h"

namespace evo::eternity {

// The generic GA's, and its own.
std::vector<Parameter> munoz_parameters();

// Throws InputError if the settings cannot work.
void resolve_munoz(Settings& settings);

Budget munoz_budget(const Instance& instance);

// From resolved settings.
MunozOptions munoz_options(const Settings& settings);

}  // namespace evo::eternity
