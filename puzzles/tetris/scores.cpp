// The mean, its error and the distribution.
#include "puzzles/tetris/scores.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace evo::tetris {
namespace {

constexpr std::uint64_t most_bars = 12;
constexpr std::uint64_t longest_bar = 50;

// The first of 1, 2, 5, 10, 20 ... that reaches `lines` in few enough bars.
std::uint64_t bar_width(std::uint64_t lines) {
  for (std::uint64_t tens = 1;; tens *= 10) {
    for (const std::uint64_t digit : {1, 2, 5}) {
      if (lines / (digit * tens) < most_bars) return digit * tens;
    }
  }
}

}  // namespace

Scores::Scores(std::span<const Game> games) {
  for (const Game& game : games) {
    lines_.push_back(game.record.lines);
    total_ += game.record;
  }
  std::ranges::sort(lines_);
}

double Scores::mean() const { return static_cast<double>(total_.lines) / static_cast<double>(games()); }

double Scores::standard_error() const {
  double squares = 0;
  for (const std::uint64_t lines : lines_) squares += std::pow(static_cast<double>(lines) - mean(), 2);
  return games() < 2 ? 0 : std::sqrt(squares / static_cast<double>(games() * (games() - 1)));
}

std::uint64_t Scores::quantile(double part) const {
  return lines_.at(std::lround(part * static_cast<double>(games() - 1)));
}

// The longest hundredth of the games may share the last bar, or they would take half the chart.
std::string Scores::histogram() const {
  const std::uint64_t step = bar_width(quantile(0.99));
  std::vector<std::uint64_t> counts(quantile(0.99) / step + 1);
  for (const std::uint64_t lines : lines_) ++counts[std::min(lines / step, counts.size() - 1)];
  const std::uint64_t tallest = std::ranges::max(counts);
  std::string text = fmt::format("{:>12}  {:>7}\n", "lines from", "games");
  for (std::size_t bar = lines_.front() / step; bar < counts.size(); ++bar) {
    const std::uint64_t length = divide_up(counts[bar] * longest_bar, tallest);
    text += fmt::format("{:>12}  {:>7}{}\n", bar * step, counts[bar],
                        length == 0 ? "" : " " + std::string(length, '#'));
  }
  return text;
}

}  // namespace evo::tetris
