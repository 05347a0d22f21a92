// Two papers' GAs, whose individuals are walks of the blank from the start.
#pragma once

#include <memory>

#include "kernels/device/random.h"
#include "kernels/evolution/ga_options.h"
#include "kernels/evolution/search.h"
#include "kernels/sliding/frame.h"

namespace evo::sliding {

enum class Paper : std::uint8_t {
  suh,     // breeds the sequences of moves
  shaban,  // breeds the boards where they end
};

struct WalkOptions {
  static constexpr int widest_range = 6;

  Paper paper = Paper::suh;
  int most_moves = 0;
  int first_moves = 0;  // of a new individual
  Chance crossing;
  Chance mutating;  // suh: of a child; shaban: of each cell
  int range = 0;    // suh: how many moves a directed mutation looks ahead
};

template <Backend>
std::unique_ptr<Search> make_walk_search(Device& device, const Frame& frame, const GaOptions& ga,
                                         const WalkOptions& options);

}  // namespace evo::sliding
