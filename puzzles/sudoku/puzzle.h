// One Sudoku or Frame Sudoku, for the driver.
#pragma once

#include "puzzles/common/puzzle.h"
#include "puzzles/sudoku/exact.h"

namespace evo::sudoku {

const PuzzleKind& kind();
const PuzzleKind& framed_kind();

// The givens must not clash. `effort` bounds the search for a second solution.
std::unique_ptr<Puzzle> make_puzzle(Clues clues, std::optional<std::uint64_t> effort = {});

// What is known of a puzzle at the end.
struct Answer {
  enum class Status : std::uint8_t { solved, unsolved, impossible, invalid };
  static constexpr std::array status_names{"solved", "unsolved", "impossible", "invalid"};

  Status status = Status::invalid;
  Grid grid{};  // the solution, or the nearest that a GA came
  std::optional<bool> unique{};

  [[nodiscard]] const char* status_name() const { return status_names[static_cast<int>(status)]; }

  // What a reader must be told beside the grid; empty for a unique solution.
  [[nodiscard]] std::string remark() const;

  void describe(Json& fields) const;
};

// As the stored files spell a puzzle, and back. The second throws InputError, or one of Json's exceptions.
Json clues_to_json(const Clues& clues);
Clues clues_from_json(const Json& json);

}  // namespace evo::sudoku
