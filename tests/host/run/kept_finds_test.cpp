// The finds that a run keeps: the best of each family, within a bound, and none of anyone else's files lost.
#include "host/store/kept_finds.h"

#include <gtest/gtest.h>

#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/puzzle.h"
#include "puzzles/eternity/rules.h"
#include "tests/support/scratch_folder.h"

namespace evo::test {
namespace {

class Kept : public InScratchFolder {
 protected:
  // The solution with its first inner pieces turned.
  [[nodiscard]] Elite spoilt(int pieces, int turns = 1) const {
    eternity::Board board = made.solution;
    for (int i = 0; i < pieces; ++i) board[13 + i / 10 * 12 + i % 10] ^= turns;
    return {static_cast<Cost>(cost_of(made.instance, board)), Elite::pack(board), {}};
  }

  [[nodiscard]] RunDirectory directory() const {
    return RunDirectory::create("run", make_plan(*puzzle, {.seed = 0}, *open_cpu(1)), *puzzle);
  }

  static auto files() { return std::distance(std::filesystem::directory_iterator("run/kept"), {}); }

  eternity::Generated made = eternity::generate(12, 12, 1);
  std::unique_ptr<Puzzle> puzzle = make_puzzle(plain_set(made.instance));
};

TEST_F(Kept, ABetterNearCopyTakesItsFamilysFileEvenInALaterSitting) {
  const RunDirectory run = directory();
  KeptFinds first(*puzzle), second(*puzzle);
  for (const Elite& find : {spoilt(5), spoilt(3), spoilt(100, 2), spoilt(4)}) first.add(find);
  first.write(run, HUGE_VAL);
  EXPECT_EQ(files(), 2);

  second.restore(run);
  second.add(spoilt(1));
  second.write(run, HUGE_VAL);
  EXPECT_EQ(files(), 2);
  EXPECT_EQ(KeptFinds::read(run, *puzzle).at(0).genome, spoilt(1).genome);
}

TEST_F(Kept, FilesThatItDidNotListAreNeverRemoved) {
  const RunDirectory run = directory();
  KeptFinds earlier(*puzzle), later(*puzzle);
  earlier.add(spoilt(3));
  earlier.write(run, HUGE_VAL);
  std::filesystem::remove("run/kept.json");  // release 0.1 had no list

  later.restore(run);
  for (const Elite& find : {spoilt(3), spoilt(1)}) {
    later.add(find);
    later.write(run, HUGE_VAL);
  }
  EXPECT_EQ(files(), 2);
}

TEST_F(Kept, BeyondTheBoundTheWorstFamiliesGo) {
  KeptFinds kept(*puzzle);
  for (Cost cost = KeptFinds::most_families + 10; cost-- > 0;)
    kept.add({cost, Elite::pack(eternity::Board(4, cost)), {}});
  kept.add({5000, Elite::pack(eternity::Board(4, 5000)), {}});
  EXPECT_EQ(kept.all().size(), KeptFinds::most_families);
  EXPECT_EQ(kept.all().back().cost, KeptFinds::most_families - 1);
}

}  // namespace
}  // namespace evo::test
