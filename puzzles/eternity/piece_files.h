// Lists of pieces, a line to each, as the many solvers store them.
#pragma once

#include "puzzles/common/text.h"
#include "puzzles/eternity/piece_set.h"

namespace evo::eternity {

// What the user says of a file, in place of what it says itself or what would be inferred.
struct Overrides {
  std::optional<Size> size{};
  std::string side_order{};
  std::optional<int> rim_label{};
  bool frameless = false;
  bool no_turns = false;

  [[nodiscard]] Listing applied_to(Listing listing) const;
};

// Throws InputError.
PieceSet read_piece_list(const Text& text, const Overrides& overrides);

// A `rows columns` header, and then north, east, south and west for each piece.
std::string piece_list_of(const Instance& instance);

}  // namespace evo::eternity
