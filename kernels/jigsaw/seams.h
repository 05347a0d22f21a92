// The tables that say how well any two poses meet.
#pragma once

#include "kernels/jigsaw/jigsaw.h"
#include "kernels/jigsaw/profiles.h"

namespace evo::jigsaw {

// A view of the tables. Poses are numbered: the pieces', the blanks', and then `nothing`, which meets any other
// at no cost, so that empty cells and margins need no test.
struct Seams {
  static constexpr int shortlist = 8;
  static constexpr int longlist = 48;      // of each side, the poses that the sketches pass on to be compared
  static constexpr int memo_slots = 1024;  // for each side east or south

  static constexpr std::uint32_t even = 256;  // the cost of a seam that is as good as its best rival
  static constexpr std::uint32_t beside_blank = 512;
  static constexpr std::uint32_t forbidden = 16383;  // so that the four round a cell add up in 16 bits
  static constexpr std::uint32_t worst = forbidden - 1;

  Turning turning;
  std::uint32_t first_blank = 0;
  std::uint32_t nothing = 0;
  Pose* candidates = nullptr;            // by pose and side: the `shortlist` cheapest there, and then their costs
  Pose* rivals = nullptr;                // by pose and side: the two least dissimilar
  std::uint16_t* rival_costs = nullptr;  // and their raw costs
  const std::uint64_t* forbidden_seams = nullptr;
  int forbidden_count = 0;

  // Dense tables have this: by axis, the west or north pose, and the east or south one.
  std::uint16_t* costs = nullptr;

  // Lists have these instead, and work out a cost when it is first asked for.
  Profiles profiles;
  Sketch* sketches = nullptr;
  std::uint32_t* memo = nullptr;

  // Puzzles of one shape may have dense tables side by side. A block of lanes may read past the last row of costs.
  [[nodiscard]] EVO_BOTH std::size_t rival_places() const { return std::size_t{nothing} * sides * 2; }
  [[nodiscard]] EVO_BOTH std::size_t candidate_places() const { return rival_places() * shortlist; }
  [[nodiscard]] EVO_BOTH std::size_t cost_places() const {
    return std::size_t{2 * (nothing + 1) + Profile::block} * (nothing + 1);
  }

  [[nodiscard]] EVO_BOTH Seams of_puzzle(std::uint32_t puzzle) const {
    Seams own = *this;
    own.candidates += puzzle * candidate_places();
    own.rivals += puzzle * rival_places();
    own.rival_costs += puzzle * rival_places();
    own.costs += puzzle * cost_places();
    return own;
  }

  [[nodiscard]] EVO_BOTH bool dense() const { return costs != nullptr; }

  [[nodiscard]] EVO_BOTH std::uint32_t index(int axis, std::uint32_t first, std::uint32_t second) const {
    return (axis * (nothing + 1) + first) * (nothing + 1) + second;
  }

  [[nodiscard]] EVO_BOTH std::uint32_t index_of(std::uint32_t pose, int side, std::uint32_t other) const {
    return side < west ? index(side, pose, other) : index(axis_of(side), other, pose);
  }

  // In dense tables, the cost of `other` on that side of `pose`.
  [[nodiscard]] EVO_BOTH std::uint32_t tabled(std::uint32_t pose, int side, std::uint32_t other) const {
    return costs[index_of(pose, side, other)];
  }

  [[nodiscard]] EVO_BOTH std::uint32_t candidate(std::uint32_t pose, int side, int rank) const {
    return shortlist_of(pose, side)[rank];
  }

  [[nodiscard]] EVO_BOTH const Pose* shortlist_of(std::uint32_t pose, int side) const {
    return candidates + std::size_t{pose * sides + side} * 2 * shortlist;
  }

  [[nodiscard]] EVO_BOTH Sketch& sketch(std::uint32_t pose, int side) const {
    return sketches[side * first_blank + pose];
  }

  [[nodiscard]] EVO_BOTH bool same_piece(std::uint32_t pose, std::uint32_t other) const {
    return (pose ^ other) < turning.ways();
  }

  [[nodiscard]] EVO_BOTH bool forbids(int axis, std::uint32_t first, std::uint32_t second) const {
    const auto listed = [&](std::uint64_t key) {
      int place = 0;
      for (int span = forbidden_count; span > 1; span -= span / 2) {
        if (forbidden_seams[place + span / 2] <= key) place += span / 2;
      }
      return forbidden_seams[place] == key;
    };
    return forbidden_count != 0 &&
           (listed(seam_key(axis, first, second)) || listed(seam_key(axis, first, any_pose)));
  }
};

// Where the kernels that build the tables find their memory.
struct TableMemory {
  Seams seams;
  Metric metric;
  const BorderPlace* borders;
  std::uint32_t* longlists;  // by pose and side: a cost above each pose
  const std::uint16_t* margin_costs = nullptr;
  const float* given = nullptr;  // as in Borders

  EVO_BOTH void turn_to(std::uint32_t puzzle) {
    seams = seams.of_puzzle(puzzle);
    seams.profiles.data += puzzle * seams.profiles.floats();
    borders += puzzle * seams.profiles.perimeter.start(seams.first_blank, 0);
  }
};

}  // namespace evo::jigsaw
