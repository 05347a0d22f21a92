// Ways of showing a solution.
#pragma once

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

struct Solution {
  Arrangement arrangement;

  // By cell and axis, Rules::doubt() of the seam to the east or south; 0 where there is none.
  std::vector<std::array<float, 2>> doubts;

  // The seams for which another piece would have done at least as well.
  [[nodiscard]] int doubtful_seams() const;
};

// Pieces that may turn leave it open which way is up. The clockwise quarter turns that most likely set it right.
int turns_to_upright(const Tiles& tiles, const Arrangement& arrangement);

// The solved picture in pale grey, with its doubtful seams from yellow to red, and its holes blue.
Picture draw_seams(const Tiles& tiles, const Solution& solution);

// A row for each cell. With `mirror`, a last column says which pieces are.
std::string order_csv(const Tiles& tiles, const Solution& solution, bool mirror = false);

}  // namespace evo::jigsaw
