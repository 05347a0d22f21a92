// The ways to search an edge-matching puzzle. The Puzzle forwards to these, which mean what its own do.
#pragma once

#include "kernels/eternity/plans.h"
#include "puzzles/common/puzzle.h"

namespace evo::eternity {

PuzzleKind make_kind(decltype(PuzzleKind::load) load, decltype(PuzzleKind::sample) sample);

void resolve(const Instance& instance, Settings& settings, const Budget& budget);
Budget default_budget(const Instance& instance, const Settings& settings);
std::uint32_t filling_population(const Instance& instance, const Device& device);

double core_seconds(const Instance& instance, const Settings& settings, const Budget& budget);

// What a search goes on from.
struct Start {
  Board board{};                // partial or full, legal, and with the clues on it; or else it has no cells
  std::vector<Board> others{};  // more such boards, to be polished with it
  std::optional<std::vector<Plan>> plans{};  // of an earlier run, whose board is only there to be beaten
};

std::unique_ptr<Search> make_search(Device& device, const Instance& instance, const Start& start,
                                    const Settings& settings);

}  // namespace evo::eternity
