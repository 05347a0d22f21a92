// A set of pieces and its clues, as a run directory keeps them.
#pragma once

#include "puzzles/common/puzzle.h"
#include "puzzles/eternity/piece_set.h"

namespace evo::eternity {

// An object with a format version, to which a puzzle may add fields.
Json saved_form(const PieceSet& set);

// These throw BrokenRule, or what Json does.
PieceSet saved_set(const Json& saved);
void check_legal(const Instance& instance, const Board& board);

// Gives `load` the object in the text, and turns each of its failures into an InputError.
std::unique_ptr<Puzzle> load_saved(std::string_view text, std::unique_ptr<Puzzle> (*load)(const Json& saved));

}  // namespace evo::eternity
