// Explanations against the solution, and typos against the puzzle that was meant.
#include "puzzles/sudoku/explanation.h"

#include <gmock/gmock.h>

#include <set>

#include "puzzles/sudoku/exact.h"
#include "puzzles/sudoku/generate.h"
#include "puzzles/sudoku/rating.h"
#include "puzzles/sudoku/reading.h"
#include "puzzles/sudoku/typos.h"
#include "tests/support/datasets.h"

namespace evo::sudoku {
namespace {

// Takes the steps on marks of its own, and returns their techniques.
std::set<Technique> expect_steps_solve(const Clues& clues) {
  const Grid solution = settle(clues, usual_effort(clues.shape)).solution;
  std::set<Technique> techniques;
  Marks marks(clues);
  for (const Step& step : explain(clues, solution)) {
    techniques.insert(step.technique);
    EXPECT_FALSE(step.changes.empty()) << step.text;
    for (const auto [cell, digits] : step.changes) {
      EXPECT_EQ(digits & ~marks.candidates(cell), 0) << step.text;
      EXPECT_EQ(digits >> (solution[cell] - 1) & 1, step.places) << step.text;
      EXPECT_THAT(step.text, testing::HasSubstr(short_cell_name(clues.shape, cell) + " is "));
      step.places ? marks.place(cell, digits) : marks.strike(cell, digits);
    }
  }
  EXPECT_EQ(marks.grid(), solution);
  return techniques;
}

Clues typed_clues(const std::string& cells) { return read_puzzles(Text("", cells)).front().clues; }

TEST(Explanation, EveryStepAgreesWithTheSolution) {
  std::set<Technique> techniques;
  for (std::uint32_t number = 0; number < 40; ++number) {
    const Order order = number % 5 == 0 ? Order{.sums = 36} : Order{.level = static_cast<Level>(number % 5)};
    techniques.merge(expect_steps_solve(generate(order, 1, number).clues));
  }
  techniques.merge(expect_steps_solve(
      typed_clues("800000000003600000070090200050007000000045700000100030001000068008500010090000400")));
  EXPECT_EQ(techniques.size(), technique_names.size());
}

TEST(Explanation, SoDoesEveryStepOnTheRatedSets) {
  EVO_NEED_DATASETS();
  for (const char* name : {"sudoku/rated/human_cloud_sudoku.csv", "sudoku/rated/exchange_diabolical_se.txt"}) {
    for (const Entry& entry : read_puzzles(Text::read(test::dataset(name)))) expect_steps_solve(entry.clues);
  }
}

TEST(Explanation, NamesTheUnitThatShowsADigit) {
  const Clues clues = typed_clues("1..4.4..2..3.3..");
  const std::vector<Step> steps = explain(clues, settle(clues, 100).solution, 1);
  ASSERT_EQ(steps.size(), 1);
  EXPECT_EQ(steps[0].text, "r1c2 is 2: it has no other place in box 1.");
}

TEST(Typos, TheChangedGivenIsTheFirstSuspect) {
  const Clues meant =
      typed_clues("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79");
  for (const auto& [cell, digit] : {std::pair(4, 2), std::pair(0, 3)}) {  // the second clashes
    Clues mistyped = meant;
    mistyped.givens[cell] = digit;
    const std::vector<Suspect> suspects = suspect_givens(mistyped, 1000);
    ASSERT_FALSE(suspects.empty());
    EXPECT_EQ(suspects[0].cell, cell);
    EXPECT_THAT(suspects[0].corrections, testing::Contains(meant.givens[cell]));
  }
}

}  // namespace
}  // namespace evo::sudoku
