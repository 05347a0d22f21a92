// How groups of runs came to their results.
#pragma once

#include "host/store/history.h"

namespace evo {

struct Histories {
  std::string name;
  std::vector<std::vector<HistoryRow>> runs{};
};

// Sections of a page: each group's median best score and its quartiles, by evaluations and by time. A run that has
// ended keeps its last score.
std::string convergence_sections(const std::vector<Histories>& groups, const Scale& scale);

}  // namespace evo
