// Recognising Eternity II's own pieces. They are their publisher's, so this knows them only by a fingerprint.
#pragma once

#include <optional>

#include "kernels/eternity/instance.h"

namespace evo::eternity {

inline constexpr int real_side = 16;
inline constexpr int real_colours = 23;  // the rim included

// If these are the real pieces, in any order, turns and colour numbers, the viewer's number for each of their
// colours. Their mirror image is not recognised.
std::optional<std::array<Colour, most_colours>> recognise(const std::vector<Edges>& pieces);

struct OfficialClue {
  int row = 0;  // from 1, at the top left
  int column = 0;
  Edges colours{};  // the viewer's, as the piece stands
};

// The starter, which the rules demand, and then the four optional ones.
extern const std::array<OfficialClue, 5> official_clues;

}  // namespace evo::eternity
