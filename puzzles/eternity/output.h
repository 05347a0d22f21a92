// A board for a terminal, or as the kind of file that an extension names.
#pragma once

#include <filesystem>

#include "puzzles/eternity/piece_set.h"

namespace evo::eternity {

// How many of known_clues() hold.
int clues_held(const PieceSet& set, const Board& board);

// "139/2"
std::string placement_name(const PieceSet& set, Placement placed);

// "470 of 480 edges match, and 10 do not; clues that hold: 1 of 5", with `marks` after the 10.
std::string board_standing(const PieceSet& set, const Board& board, std::string_view marks = "");

// The grid of piece/turns with its mismatches marked, the score, and the link.
std::string board_text(const PieceSet& set, const Board& board);

// Throws InputError unless board_file() takes the path's extension.
void check_board_format(const std::filesystem::path& path);

// ".url" or none for a link, ".et2", ".txt" for the editor's grid, ".svg", ".html" for a page to print, or a
// picture's.
std::string board_file(const PieceSet& set, const Board& board, std::string_view extension);

}  // namespace evo::eternity
