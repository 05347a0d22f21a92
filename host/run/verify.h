// The host's check on what a device claims.
#pragma once

#include "puzzles/common/puzzle.h"

namespace evo {

// Throws BrokenRule unless the plain rules give the elite the cost that it carries.
void verify(const Puzzle& puzzle, const Settings& settings, const Elite& elite);

// The same for a search's own result, which is then a fault of its device: throws DeviceError.
void verify_find(const Puzzle& puzzle, const Settings& settings, const Search& search, const Elite& find);

// The search's best, whose cost it has given as `claimed`. Throws DeviceError if the plain rules disagree.
Elite verified_best(const Puzzle& puzzle, const Settings& settings, Search& search, Cost claimed);

}  // namespace evo
