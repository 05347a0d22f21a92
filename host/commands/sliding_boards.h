// What `sliding solve` does with one board or a list of them.
#pragma once

#include "host/commands/command.h"
#include "host/run/options.h"
#include "puzzles/sliding/reading.h"

namespace evo::sliding {

struct BoardOptions {
  std::optional<Size> size;
  std::optional<std::string> goal;
  bool watch = false;
  std::optional<double> delay;
};

void add_board_options(Command& command, BoardOptions& options, const std::string& usual_size);

// The boards of one `sliding solve`, and their goals.
class Boards {
 public:
  Boards(const BoardOptions& given, const std::string& input);

  [[nodiscard]] const Board& goal_of(const Entry& entry) const;

  // If the board cannot be searched, this prints why and returns the status for that.
  [[nodiscard]] std::optional<ExitStatus> refusal(const Entry& entry, const RunOptions& run) const;

  [[nodiscard]] std::uint64_t fingerprint() const;

  const BoardOptions& options;
  const std::vector<Entry> entries;

 private:
  std::map<std::string, Board> goals_;  // by size
};

ExitStatus solve_boards(const Command& command, const BoardOptions& boards, const RunOptions& run);

}  // namespace evo::sliding
