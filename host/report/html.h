// A run, or a series of them, as one HTML page, which needs no other file and no network.
#pragma once

#include "host/store/run_directory.h"

namespace evo {

// Throws InputError if the run cannot be read, or if its best result fails the host's check.
std::string report_page(const RunDirectory& directory, const PuzzleKinds& kinds);

}  // namespace evo
