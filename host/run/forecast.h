// How a search that waits for rare results is likely to end.
#pragma once

#include <vector>

#include "host/run/standing.h"
#include "puzzles/common/puzzle.h"

namespace evo {

// Of reaching a score, or a better one.
struct Prospect {
  double score;
  double chance;
};

// Each list starts with the best score so far, and is empty while there is no evidence.
struct Forecast {
  std::vector<Prospect> by_the_end{};     // under the run's stops; empty too if they set no end
  std::vector<Prospect> as_long_again{};  // if it went on for as long as it has lasted
};

// Turns the time that is left into work, at the pace of the later part of this sitting.
class Forecaster {
 public:
  void note(double seconds, std::uint64_t evaluations);

  [[nodiscard]] Forecast forecast(Search& search, const Scale& scale, const Budget& budget,
                                  const Standing& now) const;

 private:
  struct Mark {
    double seconds = 0;
    double evaluations = 0;
  };

  std::optional<Mark> first_;
  Mark older_, newer_, latest_;
};

}  // namespace evo
