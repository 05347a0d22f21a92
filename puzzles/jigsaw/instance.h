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

  [[nodiscard]] Turning turning() const { return tiles.turning(rotate); }
};

// Throws InputError, starting with `name`, if so many pieces have too many ways to lie.
void check_poses(int pieces, Turning turning, const std::string& name);

// A line of JSON, then the pixels of the pieces and of the margins.
std::string save_instance(const Instance& instance);

// Throws InputError.
Instance load_instance(std::string_view saved);

}  // namespace evo::jigsaw
