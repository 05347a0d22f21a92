// Rescoring an elite.
#include "host/run/verify.h"

#include <fmt/format.h>

#include "kernels/device/error.h"
#include "puzzles/common/errors.h"

namespace evo {

void verify(const Puzzle& puzzle, const Settings& settings, const Elite& elite) {
  const Cost cost = puzzle.rescore(elite, settings);
  if (cost != elite.cost) throw BrokenRule(fmt::format("its cost is {}, not {}", cost, elite.cost));
}

Elite verified_best(const Puzzle& puzzle, const Settings& settings, Search& search, Cost claimed) {
  Elite elite = search.best(0);
  try {
    if (elite.cost != claimed) throw BrokenRule(fmt::format("it came with cost {}, not {}", elite.cost, claimed));
    verify(puzzle, settings, elite);
  } catch (const BrokenRule& error) {
    throw DeviceError(fmt::format(
        "device fault: a result from {} failed the host's check ({}); test the device with 'evopuzzle selftest'",
        search.device().info().id, error.what()));
  }
  return elite;
}

}  // namespace evo
