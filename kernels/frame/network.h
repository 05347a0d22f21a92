// Evolving a network that predicts a Frame Sudoku's rating. (The puzzles themselves are solved in kernels/sudoku.)
#pragma once

#include "kernels/evolution/ga_search.h"
#include "kernels/evolution/real_vectors.h"

namespace evo::frame {

enum class Wiring : std::uint8_t {
  // One hidden layer, whose first node is linear and the others rectified. A node's genes are a weight for each
  // input, a bias, and its weight in the output.
  dense,
  // Alfs's 107 genes. A node's are a weight for each edge and then its type: it multiplies if that is positive,
  // and
  // else adds. Each half takes 18 inputs to 9 nodes by pairs, those to 3 nodes that each read six in a ring, and
  // those to one. The output node joins the halves.
  alfs,
};

struct Network {
  static constexpr int dense_nodes = 4;
  static constexpr int alfs_half = 9 * 3 + 3 * 7 + 4;

  Wiring wiring = Wiring::dense;
  int inputs = 0;

  [[nodiscard]] EVO_BOTH int genes() const {
    return wiring == Wiring::dense ? dense_nodes * (inputs + 2) : 2 * alfs_half + 3;
  }
};

// A cost is the mean of the absolute errors, each capped and rounded down to these steps.
inline constexpr float steps_per_error = 1 << 16;
inline constexpr float largest_error = 30'000;

// Puzzles in tiles of 32. A tile has a row for each input and then one of targets, so that a warp or a vector
// reads one value of many puzzles at once.
struct Examples {
  static constexpr int tile = 32;

  int count = 0;
  std::vector<float> values{};
};

// For the paper's wiring, a crossover takes one gene from the father, and `mutating` is the chance that a child
// has one gene drawn anew.
template <Backend>
std::unique_ptr<GaSearch> make_trainer(Device& device, const Network& network, const Examples& examples,
                                       const GaOptions& ga, const RealOperators& operators);

}  // namespace evo::frame
