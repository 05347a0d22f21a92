// Training a Tetris player, as the driver sees it.
#pragma once

#include "kernels/tetris/player.h"
#include "puzzles/common/puzzle.h"
#include "puzzles/tetris/setting.h"

namespace evo::tetris {

struct Instance {
  int height = usual_height;
  PieceSource source{};
  std::optional<FeatureSet> features{};  // or else the method's
};

const PuzzleKind& kind();
std::unique_ptr<Puzzle> make_puzzle(Instance instance);

}  // namespace evo::tetris
