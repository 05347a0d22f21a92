// The rater takes a sweep, and this looks at the marks from before it for the reason behind each change.
#include "puzzles/sudoku/explanation.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "puzzles/common/wording.h"
#include "puzzles/sudoku/rating.h"
#include "puzzles/sudoku/techniques.h"

namespace evo::sudoku {
namespace {

// "1", "1 and 2", "1, 2 and 3"
std::string in_words(const std::vector<std::string>& items, std::string_view conjunction = "and") {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    text += (i == 0 ? "" : i + 1 < items.size() ? ", " : fmt::format(" {} ", conjunction)) + items[i];
  return text;
}

template <class Name>
std::string set_in_words(std::uint32_t set, Name name, std::string_view conjunction = "and") {
  std::vector<std::string> items;
  for (; set != 0; set &= set - 1) items.push_back(name(std::countr_zero(set)));
  return in_words(items, conjunction);
}

class Explainer {
 public:
  Explainer(const Clues& clues, const Marks& before, const Marks& after, Sweep sweep, std::vector<Step>& steps)
      : clues_(clues), before_(before), after_(after), sweep_(sweep), steps_(steps) {}

  void add_steps() {
    if (sweep_.technique > Technique::naked_single && sweep_.technique < Technique::trial) return add_patterns();
    for (int cell = 0; cell < clues_.shape.cells(); ++cell) {
      if (sweep_.technique == Technique::trial) {
        add_trials(cell);
      } else if (const std::uint32_t digit = after_.digit(cell); digit != before_.digit(cell)) {
        steps_.push_back({sweep_.technique,
                          true,
                          {{cell, digit}},
                          fmt::format("{} is {}: {}.", cell_words(cell), digit_words(digit), why_placed(cell))});
      }
    }
  }

 private:
  [[nodiscard]] std::string cell_words(int cell) const { return short_cell_name(clues_.shape, cell); }

  [[nodiscard]] std::string digit_words(std::uint32_t digits, std::string_view conjunction = "and") const {
    return set_in_words(digits, [&](int digit) { return digit_name(digit + 1, clues_.notation); }, conjunction);
  }

  [[nodiscard]] const char* kind_of_unit(int unit) const {
    return std::array{"row", "column", "box"}.at(unit / clues_.shape.size());
  }

  [[nodiscard]] std::string unit_words(int unit) const {
    return fmt::format("{} {}", kind_of_unit(unit), unit % clues_.shape.size() + 1);
  }

  [[nodiscard]] std::string why_placed(int cell) const {
    if (sweep_.technique == Technique::naked_single) return "every other digit is ruled out there";
    if (sweep_.technique == Technique::guess)
      return "none of these techniques shows anything, so this is from a search";
    const auto [row, column, box] = before_.layout().units[cell];
    const auto has_it = [&](int other) { return (before_.candidates(other) & after_.digit(cell)) != 0; };
    const bool alone_in_row = std::ranges::count_if(before_.layout().unit(row), has_it) == 1;
    return "it has no other place in " + unit_words(sweep_.technique == Technique::box_single ? box
                                                    : alone_in_row                            ? row
                                                                                              : column);
  }

  void add_trials(int cell) {
    for (std::uint32_t lost = before_.candidates(cell) & ~after_.candidates(cell); lost != 0; lost &= lost - 1) {
      steps_.push_back({Technique::trial,
                        false,
                        {{cell, lost & -lost}},
                        fmt::format("{} is not {}: put it there, and singles{} lead to a contradiction within {}.",
                                    cell_words(cell), digit_words(lost & -lost), clues_.frame ? " and sums" : "",
                                    counted(sweep_.length, "round"))});
    }
  }

  // A candidate that several patterns strike out goes to the first.
  void add_patterns() {
    std::vector<Strike> strikes;
    Finds finds(clues_.shape.cells());
    finds.reasons = &strikes;
    look_for(sweep_.technique, before_, finds);
    Marks left = before_;
    std::erase_if(strikes, [&](Strike& strike) {
      strike.digits &= left.candidates(strike.cell);
      left.strike(strike.cell, strike.digits);
      return strike.digits == 0;
    });
    while (!strikes.empty()) {
      const Pattern pattern = strikes.front().pattern;
      std::vector<Step::Change> changes;
      std::erase_if(strikes, [&](const Strike& strike) {
        if (strike.pattern != pattern) return false;
        if (changes.empty() || changes.back().cell != strike.cell) changes.push_back({strike.cell, 0});
        changes.back().digits |= strike.digits;
        return true;
      });
      std::vector<std::string> losses(changes.size());
      std::ranges::transform(changes, losses.begin(), [&](const Step::Change& change) {
        return cell_words(change.cell) + " is not " + digit_words(change.digits, "or");
      });
      steps_.push_back(
          {sweep_.technique, false, changes, fmt::format("{}. So {}.", why_struck(pattern), in_words(losses))});
    }
  }

  [[nodiscard]] std::string why_struck(const Pattern& pattern) const {
    const auto numbers = [](std::uint32_t set) {
      return set_in_words(set, [](int bit) { return std::to_string(bit + 1); });
    };
    const auto places = [&] {
      return set_in_words(pattern.places,
                          [&](int place) { return cell_words(before_.layout().unit(pattern.unit)[place]); });
    };
    const auto [first, second, third] = pattern.cells;
    const std::string digits = digit_words(pattern.digits), unit = unit_words(pattern.unit);
    const std::string sum =
        fmt::format("{} to {} add up to {}", cell_words(first), cell_words(third), pattern.sum);
    switch (pattern.kind) {
      case Pattern::Kind::partition:
        return sum + ", and their candidates can do that in only some ways";
      case Pattern::Kind::forced_inside:
        return fmt::format("{}, and must hold {}, for which their line or box has no other place", sum, digits);
      case Pattern::Kind::forced_outside:
        return fmt::format("{}, and every way that is left to do that has {}", sum, digits);
      case Pattern::Kind::intersection:
        return fmt::format("In {}, {} can only be in {}", unit, digits, unit_words(pattern.other_unit));
      case Pattern::Kind::naked_subset:
        return fmt::format("In {}, {} can hold only {}", unit, places(), digits);
      case Pattern::Kind::hidden_subset:
        return fmt::format("In {}, {} can only be in {}", unit, digits, places());
      case Pattern::Kind::fish:
        return fmt::format("In {}s {}, {} can only be in {}s {}", kind_of_unit(pattern.unit),
                           numbers(pattern.lines), digits, kind_of_unit(clues_.shape.size() - pattern.unit),
                           numbers(pattern.places));
      case Pattern::Kind::wing:
        return fmt::format("{} is {}, and {} it is, {} or {} must be {}", cell_words(first),
                           digit_words(before_.candidates(first), "or"),
                           (before_.candidates(first) & pattern.digits) != 0
                               ? "if it is not " + digits + ", whichever"
                               : "whichever",
                           cell_words(second), cell_words(third), digits);
    }
    return {};
  }

  const Clues& clues_;
  const Marks& before_;
  const Marks& after_;
  Sweep sweep_;
  std::vector<Step>& steps_;
};

}  // namespace

std::string short_cell_name(Shape shape, int cell) {
  return fmt::format("r{}c{}", cell / shape.size() + 1, cell % shape.size() + 1);
}

std::vector<Step> explain(const Clues& clues, const Grid& solution, std::size_t most_steps) {
  std::vector<Step> steps;
  for (Marks marks(clues); marks.open_cells() != 0 && steps.size() < most_steps;) {
    const Marks before = marks;
    const Sweep sweep = next_sweep(marks, solution);
    Explainer(clues, before, marks, sweep, steps).add_steps();
  }
  steps.resize(std::min(steps.size(), most_steps));
  return steps;
}

}  // namespace evo::sudoku
