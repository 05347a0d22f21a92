// Where a search may spend its mismatches, worked out from a model of its tree.
#pragma once

#include "kernels/eternity/route.h"

namespace evo::eternity {

struct MismatchSchedule {
  std::vector<int> breaks;  // by depth: how many mismatches a board may have once that cell is filled
  int end_game = 0;         // the depth from which every piece is tried in every cell
};

// One more mismatch from each of these depths; the end game is the last few cells, and allows `slack` more.
MismatchSchedule schedule_from(const std::vector<int>& depths, int cells, int slack);

// The size of a search tree, if any two sides match by chance (Brendan Owen's estimate).
class TreeModel {
 public:
  // `sides_left` counts each colour on the pieces that are still to be placed.
  TreeModel(const Instance& instance, const Route& route, const std::vector<int>& sides_left);

  // The depth with the most boards that have no mismatch, and how many it has.
  struct Peak {
    int depth;
    double boards;
  };
  [[nodiscard]] Peak peak() const;

  // How many boards with up to so many mismatches there are at each depth, from 0; and at all depths together.
  [[nodiscard]] std::vector<double> boards_by_depth(int mismatches) const;
  [[nodiscard]] double size(int mismatches) const;

  // Until backtracking finds a perfect board, or has searched the whole tree.
  [[nodiscard]] double placements_per_solution() const;

  // The schedule that finishes the most boards with `aim` mismatches or fewer for its work, if reaching `start`
  // costs as much as `start_cost` placements. Its end game also finishes those that miss by up to `slack`.
  [[nodiscard]] MismatchSchedule best_schedule(int start, double start_cost, int aim, int slack) const;

  // The fewest mismatches, up to `most`, with which that many starts can be expected to finish a few boards.
  [[nodiscard]] int within_reach(int start, double start_cost, double starts, int most) const;

 private:
  struct Forecast {
    double placements = 0;
    double boards = 0;
  };
  // The pieces that are expected to fit one cell.
  struct Choices {
    std::array<double, 3> by_breaks;  // in the end game
    double one_inner_break;
  };

  double worth_of_start(int start, int aim, double reward, std::vector<int>& breaks) const;
  [[nodiscard]] MismatchSchedule without_end_game(int start, double start_cost, int aim) const;
  [[nodiscard]] Forecast forecast(int start, const MismatchSchedule& schedule) const;

  std::vector<Choices> choices_;  // by depth
};

}  // namespace evo::eternity
