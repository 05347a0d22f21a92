// Backtracking searches that finish a population of positions, in slices. Each position is a job with a cap on its
// placements; a lane takes the next the moment that it has done with one.
#pragma once

#include "kernels/device/jobs.h"
#include "kernels/eternity/candidate_tables.h"
#include "kernels/eternity/flat_lists.h"
#include "kernels/eternity/position.h"
#include "kernels/eternity/schedule.h"
#include "kernels/evolution/search.h"

namespace evo::eternity {

inline constexpr int counted_depths = 12;  // the last, at which arrivals are counted

// A lane between slices. All zeros is a lane with no job.
struct Lane {
  std::uint32_t job;       // its position, plus one
  std::uint32_t last_job;  // of those that it has taken
  std::uint32_t top;
  std::uint32_t placements;
  std::uint32_t completed;  // the cost of a board that lies in the trail, plus one
  Cost best;                // of this job's boards

  // For the tally, which hears from a lane only once a slice.
  std::int64_t earlier_placements;  // plus `placements`, those that it has yet to hear of
  std::uint64_t signature;
  std::uint32_t jobs_done;
  std::uint32_t arrivals[counted_depths];

  // Counts a placement that leaves so many cells empty. True if it has completed a board.
  EVO_BOTH bool arrive(std::uint32_t cells_left, std::uint32_t spent) {
    if (cells_left < counted_depths) ++arrivals[counted_depths - 1 - cells_left];
    if (cells_left == 0) completed = spent + 1;
    return cells_left == 0;
  }
};

// What the jobs add up; they leave the same totals in whatever order they run.
struct FinishTally {
  std::uint64_t placements;
  std::uint64_t signature;
  std::array<std::uint64_t, counted_depths> arrivals;
  std::uint32_t tickets;
  std::uint32_t jobs_done;
  std::uint32_t capped;  // the jobs that were cut short
  std::uint32_t finds;   // boards that have been left for the host
};

// All that the kernel needs. A team that finds a board leaves it in its own slot, and rests until the next slice.
struct Finishing {
  Positions starts;
  Course course{};
  const FlatGroup* const* const* flat_heads{};  // FlatLists::heads(), for a kernel that needs them
  const std::uint16_t* cells{};                 // by depth
  const std::uint8_t* charges{};                // by piece, under a quota; else null
  std::uint32_t cap{};
  Cost to_beat{};     // a board is reported if it beats this and its job's best,
  Cost to_keep{};     // or if it costs less than this
  bool exhaustive{};  // whether a job goes on after a perfect board
  std::uint32_t steps{};
  std::uint32_t jobs_per_ticket{};

  Lane* lanes{};
  std::byte* memory{};  // for the searches of each team
  std::uint32_t team_bytes{};
  FinishTally* tally{};
  std::uint64_t* scores{};  // by cost: the jobs whose best board had it
  std::uint32_t* found{};   // by team: the cost of the board in its slot, plus one
  Placement* boards{};
};

// No result depends on this: a warp, or as many searches as a core can overlap.
constexpr int finisher_lanes(Backend backend) { return backend == Backend::cuda ? 32 : 4; }

struct FinisherNeeds {
  std::uint32_t team_bytes;
  bool flat_lists;
};

// These two read only the sizes of the board and of a position.
template <Backend>
FinisherNeeds finisher_needs(Device& device, const Finishing& finishing);
template <Backend>
std::uint32_t resident_finishers(Device& device, const Finishing& finishing);  // in teams

template <Backend>
void run_finishers(Device& device, const Finishing& finishing, std::uint32_t teams);

struct FinishPlan {
  Cost aim = 0;
  MismatchSchedule schedule{};
  std::vector<Colour> quota_colours{};
  std::vector<int> quota{};  // by depth: how many sides of those colours must be placed once that cell is filled
  std::uint32_t cap = 0;
  Cost to_beat = no_cost;
  Cost to_keep = 0;
  bool exhaustive = false;
  std::uint32_t key = 0;
};

class Finishers : public BufferOwner {
 public:
  Finishers(Device& device, const Instance& instance, const Positions& shape, std::uint32_t most);

  void begin(const Route& route, const Positions& starts, const std::vector<bool>& free_pieces,
             const FinishPlan& plan);

  // Works for about `seconds`, and adds the boards that it finds. True once every position is done.
  bool advance(double seconds, std::vector<Elite>& finds);

  // From here on, it hands in no more boards.
  void stop_keeping() { finishing_.to_beat = finishing_.to_keep = 0; }

  [[nodiscard]] const FinishTally& tally() const { return known_; }
  [[nodiscard]] std::vector<std::uint64_t> scores() const { return scores_.read(); }

 private:
  [[nodiscard]] std::vector<Level> levels_for(const Route& route, const FinishPlan& plan);
  void collect(std::vector<Elite>& finds);

  Device& device_;
  const Instance& instance_;
  std::uint32_t team_lanes_;
  std::uint32_t most_teams_;
  std::uint32_t teams_ = 0;
  Finishing finishing_;
  FinisherNeeds needs_;
  FinishTally known_{};
  Pacer pacer_;

  CandidateTables tables_;
  FlatLists flat_lists_;
  Buffer<Level> levels_;
  Buffer<std::uint16_t> cells_;
  Buffer<std::uint8_t> charges_;
  Buffer<Lane> lanes_;
  Buffer<std::byte> memory_;
  Buffer<FinishTally> tally_;
  Buffer<std::uint64_t> scores_;
  Buffer<std::uint32_t> found_;
  Buffer<Placement> boards_;
};

}  // namespace evo::eternity
