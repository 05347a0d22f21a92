// The progress line.
#include "host/run/progress.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/run/wording.h"

namespace evo {

constexpr double longest_guess_seconds = 1e9;

std::string progress_line(const Scale& scale, Cost best, const Standing& start, const Standing& now,
                          std::optional<double> seconds_left, const std::optional<Census>& census) {
  std::string line = best == no_cost ? "no result yet" : scale.name + " " + readable_score(scale.score(best));
  line += "  generation " + readable_count(now.summary.generations);
  const std::uint64_t done = (census ? census->evaluations : now.summary.evaluations) - start.summary.evaluations;
  const double rate = done == 0 ? 0 : static_cast<double>(done) / (now.seconds - start.seconds);
  if (rate > 0) line += fmt::format("  {} {}/s", readable_amount(rate), census ? census->unit : "evals");
  if (rate > 0 && census && census->evaluations_to_gain > 0) {
    line += "  next in ~" + readable_seconds(std::min(census->evaluations_to_gain / rate, longest_guess_seconds));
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
