// The search for a high score: a beam of openings, and backtracking from the fittest. A generation is one round of
// both, with the trials of plans that come before it.
#pragma once

#include <memory>
#include <optional>

#include "kernels/eternity/plans.h"
#include "kernels/evolution/search.h"

namespace evo::eternity {

struct RoundOptions {
  std::uint64_t seed = 0;
  std::uint32_t population = 1 << 19;  // the widest round, over all islands
  std::uint32_t pool = 1 << 21;        // the most positions that pass from one leg to the next
  std::uint32_t restart = 1 << 20;     // the most placements that are spent on one

  // The record method: `population` searches from openings of one row, and a quota of colours to use up early, as
  // a share of Blackwood's.
  bool record_method = false;
  double quota = 1;

  int opening_depth = 0;      // or else chosen for the board
  std::vector<int> breaks{};  // the depths that each allow one more mismatch; or else a schedule is planned
  std::optional<Cost> aim{};  // what the plan is for; or else one better than the best so far
  Cost keep_below = 0;        // the boards that take_finds() gives

  Board from{};                    // to beat: partial or full, legal, and with the clues on it
  std::vector<Board> also_from{};  // more such boards, which are only polished
  bool keeps_prefix = true;        // whether openings start with its pieces
  std::vector<Plan> plans{};       // to start with
  double trials = 0.15;            // the work that goes to evolving them, as a share of the rounds' own

  std::uint32_t islands = 1;  // each leg has a multiple of this many parts
  Ranks* ranks = nullptr;
};

// The saved buffer that holds a PlanPopulation.
inline constexpr std::string_view plans_buffer = "plans";

// An evaluation is a placement.
std::unique_ptr<Search> make_round_search(Device& device, const Instance& instance, const RoundOptions& options);

}  // namespace evo::eternity
