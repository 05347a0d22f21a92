// Telling the user how a run is going: one redrawn line on a terminal, an occasional line in a log.
#pragma once

#include <optional>
#include <string>

#include "host/run/standing.h"
#include "puzzles/common/puzzle.h"

namespace evo {

// "cost 12  generation 1,204  1.3M evals/s  42s, 18s left". The rate is that since `start`. A census
// adds the time that a better best is expected to take.
std::string progress_line(const Scale& scale, Cost best, const Standing& start, const Standing& now,
                          std::optional<double> seconds_left, const std::optional<Census>& census = {});

// Says when the next line is due.
class ProgressPace {
 public:
  explicit ProgressPace(bool terminal) : terminal_(terminal), next_(terminal ? redraw_rest : first_log_rest) {}

  // `seconds` counts from the sitting's start. True once for each line.
  bool due(double seconds);

 private:
  static constexpr double redraw_rest = 0.1;
  static constexpr double first_log_rest = 2;  // then doubling
  static constexpr double last_log_rest = 300;

  bool terminal_;
  double next_;
};

}  // namespace evo
