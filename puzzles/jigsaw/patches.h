// Parts of a picture that can be put together without knowing its grid.
#pragma once

#include <optional>

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

struct Patch {
  std::vector<std::uint32_t> poses;
  std::vector<Point> spots;  // of each pose, from any origin
};

// For each pose and side, the cheapest few poses there.
struct Matches {
  struct Match {
    std::uint32_t pose;
    int lead;  // how much better than a seam that is plainly wrong
  };

  Turning turning;
  std::vector<std::vector<Match>> lists;

  // Works on that many CPU threads (0 is all). The tiles need no grid.
  Matches(const Tiles& tiles, Turning ways, std::optional<int> gap, int threads);

  [[nodiscard]] const std::vector<Match>& on(std::uint32_t pose, int side) const {
    return lists[pose * sides + side];
  }
  [[nodiscard]] int pieces() const { return static_cast<int>(turning.piece(lists.size() / sides)); }
};

// Every piece is in one, if only by itself. The largest come first.
std::vector<Patch> find_patches(const Matches& matches);

}  // namespace evo::jigsaw
