// A frame's tables.
#include "kernels/sliding/frame.h"

#include <cstdlib>

namespace evo::sliding {

Frame::Frame(const Board& from, const Board& goal) : width(from.width), cells(from.width * from.height) {
  for (int cell = 0; cell < cells; ++cell) {
    const int x = cell % width, y = cell / width;
    moves_from[cell] = (y > 0) << up | (y + 1 < from.height) << down | (x > 0) << left | (x + 1 < width) << right;
    for (int home = 0; home < cells; ++home) {
      steps_home[goal.tiles[home]][cell] = std::abs(x - home % width) + std::abs(y - home / width);
    }
    start[cell] = from.tiles[cell];
    if (start[cell] == 0) {
      start_blank = cell;
    } else {
      start_distance += steps_home[start[cell]][cell];
    }
  }
}

}  // namespace evo::sliding
