// A jigsaw with no pixels, whose seams the user has judged by a measure of their own.
#pragma once

#include "kernels/jigsaw/jigsaw.h"
#include "puzzles/common/puzzle.h"

namespace evo::jigsaw {

inline constexpr int most_given_pieces = 8192;

const PuzzleKind& given_costs_kind();

// `costs` is by axis, the west or north piece, and the east or south one. Lower is better, on any scale; they may
// be negative or infinite, and a piece's cost beside itself is ignored. Throws InputError.
std::unique_ptr<Puzzle> make_given_costs(Grid grid, std::vector<float> costs);

}  // namespace evo::jigsaw
