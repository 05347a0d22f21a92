// One jigsaw with all that is known of it, and its saved form.
#pragma once

#include <optional>

#include "puzzles/jigsaw/hints.h"
#include "puzzles/jigsaw/key.h"

namespace evo::jigsaw {

struct Instance {
  Tiles tiles;
  bool rotate = false;
  Hints hints{};
  std::optional<Key> key{};  // to the same pieces; with it, results carry their accuracy
  bool mirror = false;
  bool margins_outside = false;
  int trim = 0;              // the pixels on every side of a tile that are no part of the picture
  std::optional<int> gap{};  // those lost between two whole tiles, if the user knows

  [[nodiscard]] Turning turning() const { return tiles.turning(rotate, mirror); }
  [[nodiscard]] std::optional<int> gap_when_trimmed() const { return gap ? std::optional(*gap + 2 * trim) : gap; }
};

// Throws InputError, starting with `name`, if so many pieces have too many ways to lie.
void check_poses(int pieces, Turning turning, const std::string& name);

// A line of JSON, then the pixels of the pieces and of the margins.
std::string save_instance(const Instance& instance);

// Throws InputError.
Instance load_instance(std::string_view saved);

}  // namespace evo::jigsaw
