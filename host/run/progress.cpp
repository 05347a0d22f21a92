// The progress line.
#include "host/run/progress.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/run/wording.h"

namespace evo {

std::string progress_line(const Scale& scale, Cost best, const Standing& start, const Standing& now,
                          std::optional<double> seconds_left) {
  std::string line = best == no_cost ? "no result yet" : scale.name + " " + readable_score(scale.score(best));
  line += "  generation " + readable_count(now.summary.generations);
  if (const std::uint64_t done = now.summary.evaluations - start.summary.evaluations; done > 0) {
    line +=
        fmt::format("  {} evals/s", readable_amount(static_cast<double>(done) / (now.seconds - start.seconds)));
  }
  line += "  " + readable_seconds(now.seconds);
  if (seconds_left) line += fmt::format(", {} left", readable_seconds(*seconds_left));
  return line;
}

bool ProgressPace::due(double seconds) {
  if (seconds < next_) return false;
  next_ = seconds + (terminal_ ? redraw_rest : std::min(seconds, last_log_rest));
  return true;
}

}  // namespace evo
