// Polishing, against the plain rules.
#include "kernels/eternity/polisher.h"

#include "kernels/eternity/start.h"
#include "tests/kernels/eternity/small_boards.h"
#include "tests/support/devices.h"

namespace evo::eternity {
namespace {

std::vector<Elite> polished(Device& device, const std::vector<Polisher::Start>& starts, std::uint64_t steps) {
  Polisher polisher(device, *starts.front().instance, starts.size(), 4);
  polisher.allocate_buffers(device);
  polisher.begin(starts, 1);
  while (polisher.steps() < steps) polisher.advance(0);
  std::vector<Elite> boards = polisher.boards();
  for (std::size_t i = 0; i < starts.size(); ++i)
    EXPECT_EQ(boards[i].cost, cost_of(*starts[i].instance, boards[i].genes<Placement>()));
  return boards;
}

Polisher::Start greedy(const Instance& instance) {
  return {&instance, fill_greedily(instance, instance.clues).genes<Placement>()};
}

EVO_SUITE_ON_EVERY_DEVICE(PolisherOn);

TEST_P(PolisherOn, MendsTurnsSwapsAndAShuffledBlock) {
  const Generated made = generate(9, 8, 1, {4, 20});
  std::vector<Polisher::Start> starts(3, {&made.instance, made.solution});
  starts[0].board[20] ^= 1;
  std::swap(starts[0].board[11], starts[0].board[50]);
  std::swap(starts[1].board[30], starts[1].board[31]);
  std::swap(starts[1].board[2], starts[1].board[5]);
  std::rotate(&starts[2].board[21], &starts[2].board[22], &starts[2].board[25]);
  for (const Elite& board : polished(device(), starts, 2)) EXPECT_EQ(board.cost, 0);
}

TEST_P(PolisherOn, GivesThePlainCpusBoardWhateverIsPolishedWithIt) {
  Generated made = generate(4, 4, 1, {3, 6});
  made.instance.clues[5] = made.solution[10];
  const Instance other = generate(4, 4, 2, {3, 6}).instance;
  EXPECT_EQ(polished(device(), {greedy(other), greedy(made.instance)}, 1).back().genome,
            polished(*open_cpu(1, Backend::portable), {greedy(made.instance)}, 1).front().genome);
}

TEST(Polisher, SolvesABoardThatFitsOneRegionUnderAnyRules) {
  for (const bool framed : {false, true}) {
    for (const bool turnable : {false, true}) {
      const Instance instance = small_board(3, framed ? 5 : 3, 2, {3, 8}, framed, turnable);
      EXPECT_EQ(polished(*open_cpu(2), {greedy(instance)}, 20).front().cost, 0) << framed << turnable;
    }
  }
}

TEST(Polisher, GainsOnAGreedyBoardAndKeepsItsClues) {
  Generated made = generate(16, 16, 1);
  for (const int cell : {0, 34, 135}) made.instance.clues[cell] = made.solution[cell];
  const Polisher::Start start = greedy(made.instance);
  EXPECT_LT(polished(*open_cpu(2), {start}, 10).front().cost, cost_of(made.instance, start.board) - 10);
}

}  // namespace
}  // namespace evo::eternity
