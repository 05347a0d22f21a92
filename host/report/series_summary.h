// What the runs of a series show together.
#pragma once

#include <optional>
#include <vector>

#include "host/report/result.h"
#include "host/report/statistics.h"

namespace evo {

// Of a result whose puzzle came with its answer: the share that is right.
inline constexpr const char* accuracy_field = "neighbour";

// Whether it is the answer that was asked for, and as far as can be told a good one. `fields` describe it.
bool is_success(const Puzzle& puzzle, const Outcome& outcome, const Json& fields);

// Of the runs that came to a stop of their own.
struct SeriesSummary {
  std::uint32_t runs = 0;
  std::uint32_t successes = 0;
  std::vector<double> scores;
  std::vector<double> seconds_to_success;  // of the successes alone
  std::vector<double> accuracies{};        // if the puzzle came with its answer

  // The first takes any accepted result for a success, and the second asks is_success().
  void add(const Scale& scale, const Outcome& outcome);
  void add(const Puzzle& puzzle, Outcome outcome);
  [[nodiscard]] std::string text(const Scale& scale, const Budget& budget) const;
};

}  // namespace evo
