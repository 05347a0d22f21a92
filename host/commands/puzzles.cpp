// The one list of puzzles. A row gives a puzzle its commands, `resume`, `report`, `selftest` and the contract
// test.
#include "host/commands/puzzles.h"

namespace evo {

std::vector<PuzzleRow> all_puzzles() { return {}; }

}  // namespace evo
