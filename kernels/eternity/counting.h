// Counting the perfect boards. The host lists the openings of one length in order, and the device searches the
// whole tree under each. A generation is a batch of them, so all that a checkpoint needs is the place in that
// list.
#pragma once

#include <memory>

#include "kernels/eternity/instance.h"
#include "kernels/evolution/search.h"

namespace evo::eternity {

struct CountOptions {
  std::uint64_t seed = 0;              // orders the search, and changes no count
  std::uint32_t population = 1 << 21;  // the most openings in a generation
  std::uint32_t islands = 1;
  Ranks* ranks = nullptr;
};

// What a count has found so far. An elite's genome is one, and its cost falls by one for each solution.
struct Count {
  static constexpr Cost cost_of_none = 4'000'000'000;

  struct Totals {
    std::uint64_t solutions;
    std::uint64_t placements;
    double share_done;  // exactly 1 once it is complete
  };

  Totals totals{};
  std::vector<Board> listed{};  // up to most_listed() of the solutions

  [[nodiscard]] static Count of(const Elite& elite, int cells);
  [[nodiscard]] static std::size_t most_listed(int cells) { return std::min(50'000, (1 << 21) / cells); }
  [[nodiscard]] bool is_complete() const { return totals.share_done == 1; }
  [[nodiscard]] Cost cost() const {
    return cost_of_none - std::min<std::uint64_t>(totals.solutions, cost_of_none);
  }
};

// Whether a count can leave out the turned copies of each board: by a clue, or by a piece with four different
// turns.
bool can_fix_orientation(const Instance& instance);

// The placements that a whole count is expected to make.
double expected_placements(const Instance& instance);

// An evaluation is a placement.
std::unique_ptr<Search> make_counter(Device& device, const Instance& instance, const CountOptions& options);

}  // namespace evo::eternity
