// The openings and the finishers against a plain recursive search, placement for placement.
#include "kernels/eternity/finishers.h"

#include <set>

#include "kernels/eternity/openings.h"
#include "kernels/eternity/quota.h"
#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/rules.h"
#include "tests/support/devices.h"

namespace evo::eternity {
namespace {

// Tries every turn of every piece in every cell.
class PlainSearch {
 public:
  PlainSearch(const Instance& instance, const Route& route, const FinishPlan& plan)
      : instance_(instance), route_(route), plan_(plan) {}

  void finish(Board opening, int depth) {
    board_ = std::move(opening);
    used_.assign(instance_.cells(), false);
    int quota_sides = 0;
    for (int cell = 0; cell < instance_.cells(); ++cell) {
      if (instance_.clues[cell] != empty) used_[piece_of(instance_.clues[cell])] = true;
      if (board_[cell] == empty) continue;
      used_[piece_of(board_[cell])] = true;
      quota_sides += sides_among(instance_.pieces[piece_of(board_[cell])], plan_.quota_colours);
    }
    fill(depth, 0, quota_sides);
  }

  std::uint64_t placements = 0;
  std::multiset<Board> boards;

 private:
  // Or -1 if the piece may not go there at all.
  [[nodiscard]] int breaks_by(int depth, Placement placed) const {
    const int cell = route_.stops[depth].cell;
    const Edges colours = shown(instance_, placed);
    if (!fits_frame(instance_, cell, colours)) return -1;
    const bool end_game = depth >= plan_.schedule.end_game;
    int breaks = 0;
    for (int side = 0; side < sides; ++side) {
      const int beside = neighbour_of(instance_, cell, side);
      if (beside == Route::outside) continue;
      const Placement other = board_[beside] != empty ? board_[beside] : instance_.clues[beside];
      if (other == empty || shown(instance_, other)[side ^ 2] == colours[side]) continue;
      const bool on_frame = colours[(side + 1) % sides] == rim || colours[(side + 3) % sides] == rim;
      if (board_[beside] == empty || (on_frame && !end_game)) return -1;
      ++breaks;
    }
    return breaks > 1 && !end_game ? -1 : breaks;
  }

  void fill(int depth, int spent, int quota_sides) {
    if (depth == instance_.cells()) {
      boards.insert(board_);
      return;
    }
    const int cell = route_.stops[depth].cell;
    const Placement clue = instance_.clues[cell];
    for (Placement placed = 0; placed < instance_.cells() * sides; ++placed) {
      if (clue != empty ? placed != clue : used_[piece_of(placed)]) continue;
      const int breaks = breaks_by(depth, placed);
      const int now_used = quota_sides + sides_among(instance_.pieces[piece_of(placed)], plan_.quota_colours);
      if (breaks < 0 || spent + breaks > plan_.schedule.breaks[depth]) continue;
      if (depth < std::ssize(plan_.quota) && now_used < plan_.quota[depth]) continue;
      ++placements;
      board_[cell] = placed;
      used_[piece_of(placed)] = true;
      fill(depth + 1, spent + breaks, now_used);
      used_[piece_of(placed)] = clue != empty;
      board_[cell] = empty;
    }
  }

  const Instance& instance_;
  const Route& route_;
  const FinishPlan& plan_;
  Board board_;
  std::vector<bool> used_;
};

template <class Part>
void allocate(Device& device, Part& part) {
  part.visit_state([&](std::string_view /*name*/, RawBuffer& buffer, Keep /*keep*/) { buffer.allocate(device); });
}

std::vector<Board> boards_of(Device& device, const OpeningsView& openings, const Route& route) {
  std::vector<std::uint32_t> parents(std::size_t{openings.most} * openings.depth);
  std::vector<Placement> placements(parents.size());
  std::vector<Board> boards(openings.count, Board(route.stops.size(), empty));
  device.download(parents.data(), openings.parents, parents.size() * sizeof(std::uint32_t));
  device.download(placements.data(), openings.placements, placements.size() * sizeof(Placement));
  for (std::uint32_t index = 0; index < openings.count; ++index) {
    std::size_t ancestor = index;
    for (int depth = openings.depth - 1; depth >= 0; --depth) {
      boards[index][route.stops[depth].cell] = placements[std::size_t{openings.most} * depth + ancestor];
      ancestor = parents[std::size_t{openings.most} * depth + ancestor];
    }
  }
  return boards;
}

void expect_plain_search(Device& device, const Instance& instance, int orientation, int depth,
                         const FinishPlan& plan) {
  const Route route(instance, orientation);
  Openings openings(device, instance, 70, depth);
  Finishers finishers(device, instance, openings.view());
  allocate(device, openings);
  allocate(device, finishers);
  openings.begin(route, {.width = 70,
                         .depth = depth,
                         .may_end_from = depth,
                         .noise = 0.5,
                         .key = 1,
                         .quota_colours = plan.quota_colours});
  while (openings.extend()) {
  }
  ASSERT_EQ(openings.view().depth, depth);

  PlainSearch plain(instance, route, plan);
  for (const Board& opening : boards_of(device, openings.view(), route)) {
    const Verdict verdict = judge(instance, opening);
    ASSERT_EQ(verdict.placed, depth);
    ASSERT_TRUE(verdict.mismatches.empty() && verdict.faults.empty());
    plain.finish(opening, depth);
  }

  std::vector<Elite> finds;
  finishers.begin(route, openings.view(), openings.free_pieces(), plan);
  while (!finishers.advance(0, finds)) {
  }
  std::multiset<Board> boards;
  for (const Elite& find : finds) {
    EXPECT_EQ(find.cost, cost_of(instance, find.genes<Placement>()));
    boards.insert(find.genes<Placement>());
  }
  EXPECT_EQ(finishers.tally().placements, plain.placements);
  EXPECT_EQ(finishers.tally().arrivals.back(), plain.boards.size());
  EXPECT_TRUE(boards == plain.boards);
  EXPECT_GT(plain.boards.size(), 0);
  printf("%lu %zu\n", plain.placements, plain.boards.size());
}

FinishPlan plan_with(const std::vector<int>& breaks, int cells) {
  return {.schedule = schedule_from(breaks, cells, 1), .cap = 1U << 30, .to_keep = no_cost};
}

EVO_SUITE_ON_EVERY_DEVICE(FinishersOn);

TEST_P(FinishersOn, VisitTheWholeTreeOfARectangleFromAnyCorner) {
  const Instance instance = generate(6, 5, 1, {2, 5}).instance;
  for (const int orientation : {0, 3, 5})
    expect_plain_search(device(), instance, orientation, 19, plan_with({21, 23}, 30));
}

TEST_P(FinishersOn, HoldCluesInTheOpeningAndInTheEndGame) {
  Generated made = generate(6, 6, 2, {2, 5});
  for (const int cell : {10, 25}) made.instance.clues[cell] = made.solution[cell];
  expect_plain_search(device(), made.instance, 0, 23, plan_with({25, 27}, 36));
}

TEST_P(FinishersOn, KeepToAQuota) {
  const Instance instance = generate(5, 5, 3, {2, 5}).instance;
  FinishPlan plan = plan_with({17}, 25);
  plan.quota_colours = quota_colours(instance);
  plan.quota = quota_floors(instance, plan.quota_colours, 0.75);
  expect_plain_search(device(), instance, 0, 8, plan);
}

}  // namespace
}  // namespace evo::eternity
