// What a player's whole games came to.
#pragma once

#include <span>
#include <string>

#include "kernels/tetris/game.h"

namespace evo::tetris {

class Scores {
 public:
  // At least one game, each lost or capped.
  explicit Scores(std::span<const Game> games);

  [[nodiscard]] std::uint64_t games() const { return lines_.size(); }
  [[nodiscard]] std::uint64_t capped() const { return games() - total_.deaths; }
  [[nodiscard]] const Record& total() const { return total_; }

  // Of the lines. A capped game counts as it stood.
  [[nodiscard]] double mean() const;
  [[nodiscard]] double standard_error() const;  // 0 for one game
  [[nodiscard]] std::uint64_t quantile(double part) const;

  // A bar for each range of lines, in whole lines of text.
  [[nodiscard]] std::string histogram() const;

 private:
  std::vector<std::uint64_t> lines_;  // sorted
  Record total_;
};

}  // namespace evo::tetris
