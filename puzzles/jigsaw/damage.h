// Finding what has been done to the borders of a puzzle's tiles, and the measure that suits it.
#pragma once

#include "puzzles/jigsaw/measure.h"

namespace evo::jigsaw {

// These work on samples, on one CPU thread.

// The pixels on every side of a tile that are no part of the picture: an outline, a bevel, or a blur.
int find_trim(const Tiles& tiles, Turning turning);

// What to train for, but for the number of steps. `gap` is the user's, if there is one.
Training find_damage(BorderCache& borders, std::optional<int> gap);

// The formula under which most sides have a best buddy; or else, if that is few and `may_learn`, the learned
// measure.
Measure choose_measure(BorderCache& borders, bool may_learn = false, std::optional<int> gap = {});

}  // namespace evo::jigsaw
