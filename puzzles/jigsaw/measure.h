// The ways of reading a piece's border.
#pragma once

#include <array>
#include <optional>

#include "puzzles/jigsaw/training_set.h"

namespace evo::jigsaw {

// The first three are for pictures that JPEG has damaged not at all, lightly and heavily since they were shuffled.
// The next two are the papers' distances, and the last is a network that is trained on the puzzle.
enum class Measure : std::uint8_t { sharp, light, heavy, lab, rgb, learned };
inline constexpr std::array measure_names{"sharp", "light", "heavy", "lab", "rgb", "learned"};

Borders borders_of(const Tiles& tiles, Turning turning = {}, Measure measure = Measure::sharp,
                   Training training = {});

// Keeps the borders that were last asked for, since choosing the measure, searching and checking all need them.
struct BorderCache {
  const Tiles& tiles;
  Turning turning;
  std::optional<std::tuple<Measure, Training, Borders>> last{};

  const Borders& by(Measure measure, Training training = {}) {
    if (!last || get<Measure>(*last) != measure || get<Training>(*last) != training)
      last = {measure, training, borders_of(tiles, turning, measure, training)};
    return get<Borders>(*last);
  }
};

}  // namespace evo::jigsaw
