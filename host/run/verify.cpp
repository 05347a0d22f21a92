// Rescoring an elite.
#include "host/run/verify.h"

#include <fmt/format.h>

#include "kernels/device/error.h"
#include "puzzles/common/errors.h"

namespace evo {
namespace {

DeviceError fault(const Search& search, const std::string& cause) {
  return DeviceError{fmt::format(
      "device fault: a result from {} failed the host's check ({}); test the device with 'evopuzzle selftest'",
      search.device().info().id, cause)};
}

}  // namespace

void verify(const Puzzle& puzzle, const Settings& settings, const Elite& elite) {
  const Cost cost = puzzle.rescore(elite, settings);
  if (cost != elite.cost) throw BrokenRule(fmt::format("its cost is {}, not {}", cost, elite.cost));
}

void verify_find(const Puzzle& puzzle, const Settings& settings, const Search& search, const Elite& find) {
  try {
    verify(puzzle, settings, find);
  } catch (const BrokenRule& error) {
    throw fault(search, error.what());
  }
}

Elite verified_best(const Puzzle& puzzle, const Settings& settings, Search& search, Cost claimed) {
  Elite elite = search.best(0);
  if (elite.cost != claimed) throw fault(search, fmt::format("it came with cost {}, not {}", elite.cost, claimed));
  verify_find(puzzle, settings, search, elite);
  return elite;
}

}  // namespace evo
