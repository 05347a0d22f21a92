// What the learned measure is trained on: cuts through the insides of a puzzle's own tiles.
#pragma once

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

struct Training {
  int gap = 0;  // the pixels that are lost between true neighbours
  int steps = 0;
  int jpeg_quality = 0;  // if the picture was compressed after it was shuffled

  bool operator==(const Training&) const = default;
};

// Whether the tiles are thick enough to be cut with that gap, and few enough for dense tables.
bool can_learn(const Tiles& tiles, Turning turning, int gap);
inline constexpr const char* what_learning_needs =
    "at most 8192 poses and 100 million pixels, and tiles 6 pixels thicker than their gap";

TrainingSet training_set(const Tiles& tiles, Turning turning, Training training);

}  // namespace evo::jigsaw
