// The techniques, the exact searches and the generator, against each other and against brute force.
#include <gmock/gmock.h>

#include <algorithm>

#include "puzzles/common/errors.h"
#include "puzzles/frame/model.h"
#include "puzzles/sudoku/exact.h"
#include "puzzles/sudoku/generate.h"

namespace evo::sudoku {
namespace {

// Up to two, by the plain rules alone.
int solutions_by_force(Clues clues) {
  if (!clash_in(clues).empty()) return 0;
  const auto blank = std::ranges::find(clues.givens, 0);
  if (blank == clues.givens.end()) return 1;
  int count = 0;
  for (*blank = 1; *blank <= clues.shape.size() && count < 2; ++*blank) count += solutions_by_force(clues);
  return std::min(count, 2);
}

int solutions_in(const Verdict& verdict) {
  EXPECT_TRUE(verdict.settled());
  return verdict.several ? 2 : verdict.impossible() ? 0 : 1;
}

// A unique puzzle as it is, without a given, or with one changed.
Clues disturbed(const Order& order, std::uint32_t number) {
  Clues clues = generate(order, 1, number).clues;
  std::uint8_t& given = *std::ranges::find_if(clues.givens, [](int digit) { return digit != 0; });
  if (number % 3 == 1) given = 0;
  for (int tries = 0; number % 3 == 2 && (tries == 0 || !clash_in(clues).empty()); ++tries) {
    given = given % clues.shape.size() + 1;
  }
  return clues;
}

TEST(SudokuExact, AgreesWithBruteForce) {
  std::array<int, 3> seen{};
  for (std::uint32_t number = 0; number < 36; ++number) {
    const Clues clues = disturbed({.shape = number < 18 ? Shape{3, 2} : Shape{2, 3}}, number);
    const int solutions = solutions_by_force(clues);
    EXPECT_EQ(solutions_in(settle(clues, 1000)), solutions) << number;
    ++seen[solutions];
  }
  EXPECT_THAT(seen, testing::Each(testing::Gt(0)));
}

TEST(SudokuExact, BandsAndMarksAgree) {
  std::array<int, 3> seen{};
  for (std::uint32_t number = 0; number < 90; ++number) {
    const Clues clues = disturbed({}, number);
    const Verdict verdict = settle_by_bands(clues.givens, 10'000);
    EXPECT_EQ(solutions_in(verdict), solutions_in(settle_by_marks(clues, 10'000))) << number;
    EXPECT_TRUE(verdict.impossible() || solves(clues, verdict.solution));
    ++seen[solutions_in(verdict)];
  }
  EXPECT_THAT(seen, testing::Each(testing::Gt(0)));
}

TEST(SudokuExact, AnEmptyGridHasSeveralSolutionsAndLittleEffortSettlesNothing) {
  for (const int size : {4, 6, 9, 12, 16, 25}) {
    const Clues empty{*shape_of_size(size), Grid(size * size)};
    const Verdict verdict = settle(empty, usual_effort(empty.shape));
    EXPECT_EQ(verdict.unique(), false);
    EXPECT_TRUE(solves(empty, verdict.solution));
  }
  EXPECT_FALSE(settle(generate({.level = Level::extreme}, 1, 0).clues, 0).settled());
}

TEST(SudokuTechniques, EachIsUsedAndNoneLosesTheSolution) {
  std::array<int, static_cast<int>(Technique::trial)> uses{};
  for (std::uint32_t number = 0; number < 80; ++number) {
    const Made made =
        generate(number % 4 == 0 ? Order{.sums = 36} : Order{.shape = {3, number % 4 == 1 ? 2 : 3}}, 2, number);
    Marks marks(made.clues);
    // In turn, or the harder ones would seldom have any.
    for (int turn = 0; turn < 10 * std::ssize(uses); ++turn) {
      const int technique = turn % std::ssize(uses);
      if (marks.sweep(static_cast<Technique>(technique)) == 0) continue;
      ++uses[technique];
      for (int cell = 0; cell < std::ssize(made.solution); ++cell) {
        ASSERT_NE((marks.candidates(cell) | marks.digit(cell)) & 1U << (made.solution[cell] - 1), 0U)
            << technique_names[technique];
      }
    }
    EXPECT_FALSE(marks.broken());
  }
  EXPECT_THAT(uses, testing::Each(testing::Gt(0)));
}

TEST(SudokuGenerator, MakesUniqueSymmetricPuzzlesOfEachLevel) {
  for (const Level level : {Level::easy, Level::medium, Level::hard, Level::expert, Level::extreme}) {
    const Made made = generate({.level = level, .symmetric = true}, 3, 0);
    EXPECT_EQ(settle(made.clues, 10'000).unique(), true);
    EXPECT_EQ(rate(made.clues, made.solution).level, level);
    for (int cell = 0; cell < 81; ++cell)
      EXPECT_EQ(made.clues.givens[cell] == 0, made.clues.givens[80 - cell] == 0);
  }
  EXPECT_THROW(generate({.shape = {2, 2}, .level = Level::extreme}, 3, 0), InputError);
}

TEST(SudokuRating, IsTheSameForAFrameTurnedOver) {
  for (std::uint32_t number = 0; number < 12; ++number) {
    const Made made = generate({.sums = 36}, 4, number);
    Grid turned(81);
    for (int cell = 0; cell < 81; ++cell) turned[cell] = 10 - made.solution[cell % 9 * 9 + cell / 9];
    const Rating rating = rate({.frame = frame_of(turned)}, turned);
    if (rating.sweeps.back() == 0) {
      EXPECT_EQ(rating.sweeps, made.rating.sweeps);
    }
  }
}

TEST(SudokuRules, RefuseALostGivenARepeatAndAWrongSum) {
  const Made made = generate({.sums = 20}, 5, 0);
  EXPECT_EQ(count_holes(made.clues, made.solution), 0);
  EXPECT_THROW(count_holes(made.clues, Grid(81)), BrokenRule);
  Grid grid = made.solution;
  std::swap_ranges(grid.begin(), grid.begin() + 27, grid.begin() + 27);
  EXPECT_TRUE(solves({}, grid));
  EXPECT_FALSE(solves({.frame = frame_of(made.solution)}, grid));
  grid[0] = grid[1];
  EXPECT_EQ(count_conflicts({}, grid), 3);
  EXPECT_THROW(count_holes({}, grid), BrokenRule);
}

TEST(FrameRater, RankCorrelationSharesTies) {
  EXPECT_NEAR(frame::rank_correlation({1, 2, 2, 9}, {1, 3, 2, 4}), std::sqrt(0.9), 1e-12);
  EXPECT_EQ(frame::rank_correlation({1, 2, 3}, {9, 4, 1}), -1);
}

}  // namespace
}  // namespace evo::sudoku
