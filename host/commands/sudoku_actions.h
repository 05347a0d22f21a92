// What `solve`, `rate`, `explain` and `generate` do, for Sudoku and Frame Sudoku alike.
#pragma once

#include "host/commands/command.h"
#include "host/run/options.h"
#include "puzzles/frame/training.h"
#include "puzzles/sudoku/exact.h"
#include "puzzles/sudoku/generate.h"

namespace evo::sudoku {

struct Request {
  const Command* command = nullptr;
  const PuzzleKind* kind = nullptr;
  const RunOptions* run = nullptr;
  std::optional<Shape> boxes{};
  std::optional<std::uint64_t> effort{};

  bool by_ga = false;  // rate
  std::filesystem::path model{};

  bool next_only = false;  // explain

  Order order{};  // generate
  std::uint32_t count = 1;
  std::filesystem::path solutions{};
};

inline const char* level_name(const Rating& rating) { return level_names[static_cast<int>(rating.level)]; }
void describe(const Rating& rating, Json& fields);
std::string why_not_unique(const Verdict& verdict);

const Request& add_solve_options(Command& command, const PuzzleKind& kind);

// Whether `solve` takes these as a run, which has a directory and a history, and not as a list.
bool is_one_search(std::span<const Entry> entries, const Request& request);

ExitStatus solve_puzzles(const Request& request);
ExitStatus rate_puzzles(const Request& request);
ExitStatus explain_puzzles(const Request& request);
ExitStatus generate_puzzles(const Request& request);
ExitStatus train_rater(const Request& request);

}  // namespace evo::sudoku
