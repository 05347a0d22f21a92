// What the `eternity` commands share, and those of them that have files of their own.
#pragma once

#include "host/commands/command.h"
#include "host/run/options.h"
#include "puzzles/common/puzzle.h"
#include "puzzles/eternity/reading.h"

namespace evo::eternity {

inline constexpr const char* board_formats =
    ".png, .svg, .html (to print), .url (a viewer link), .et2 or .txt (the editor's)";

Size read_board_size(const std::string& text);
void add_read_options(Command& command, ReadOptions& options);

// What a result calls its source: a whole link is too long.
std::string input_of(const std::string& source);

void tell_notes(const PieceSet& set, bool quiet);

// Throws InputError unless so many boards could be written there. An empty path is no output.
void check_board_output(const std::filesystem::path& path, std::size_t boards = 1, const std::string& from = "");

// The fields of `check --json`.
Json checked_fields(const PieceSet& set, const Board& board, const std::vector<std::string>& faults);

struct SolveOptions {
  std::string pieces;
  std::vector<std::string> from;
  ReadOptions read;
};

// Those of `solve`, but for the pieces; and the puzzle that they describe.
void add_puzzle_options(Command& command, SolveOptions& puzzle);
std::unique_ptr<Puzzle> puzzle_of(const SolveOptions& puzzle, const RunOptions& options);

void add_solve(Command& group);
void add_count(Command& group);
void add_boards(Command& group);
void add_polish(Command& group);

}  // namespace evo::eternity
