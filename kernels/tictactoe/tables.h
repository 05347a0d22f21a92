// Strategies as tables of moves: Hochmuth's GA, and the operators of Bhatt, Varshney and Deb's.
#pragma once

#include "kernels/tictactoe/judge.h"

namespace evo::tictactoe {
inline namespace EVO_BUILD {

// Each side has places for no-loss strategies, and a strategy's place follows from how it plays. So those in
// different places are different.
struct Niches {
  std::uint32_t per_side = 0;
  std::uint8_t* taken = nullptr;
  std::uint32_t* claims = nullptr;  // the first slot of this generation that would fill each
  const std::uint8_t* first_slot = nullptr;
};

struct TableProblem {
  using Gene = std::uint8_t;
  static constexpr int team_width = Warp::width;

  TableOptions options;
  const Graph* graph = nullptr;
  Niches niches{};

  [[nodiscard]] EVO_BOTH int genes() const { return open_nodes; }
  [[nodiscard]] std::uint32_t scratch_bytes() const { return Verdict::scratch_bytes; }

  EVO_DEVICE void create(Warp team, Birth& birth, Gene* child) const {
    const std::uint32_t key = birth.random.word();
    const std::uint8_t* const free_cells = graph->free_cells;
    team.for_each(open_nodes, [=](int node) { child[node] = any_move(hash(key, node), free_cells[node]); });
  }

  EVO_DEVICE void breed(Warp team, Birth& birth, const Gene* mother, const Gene* father, Gene* child) const {
    const std::uint32_t cross_key = birth.random.word(), mutation_key = birth.random.word();
    const std::uint8_t* const free_cells = graph->free_cells;
    const Chance crossing = options.crossing, mutating = options.mutating;
    team.for_each(open_nodes, [=](int node) {
      const std::uint32_t word = hash(cross_key, node);
      const Gene hers = mother[node], his = father[node], fresh = any_move(word, free_cells[node]);
      const Gene inherited = crossing.hit_by(word) ? his : hers;
      child[node] = mutating.hit_by(hash(mutation_key, node)) ? fresh : inherited;
    });
  }

  // When collecting, each side is an instance of its own, and a no-loss strategy is fitter if its niche is free.
  EVO_DEVICE Cost evaluate(Warp team, Birth& birth, const Gene* table) const {
    const Verdict verdict(team, *graph, table, birth.scratch);
    const bool apart = niches.per_side != 0;
    const auto own = static_cast<int>(birth.instance);
    std::uint32_t lost = 0, weight = 0;
    for (int side = own; side <= (apart ? own : 1); ++side) {
      lost += verdict.lost_as(side);
      if (options.from_everywhere) weight += verdict.weight_everywhere(team, *graph, side);
    }
    if (!apart || lost != 0) return selected_by(weight + (lost >> weight_shift), lost);

    const std::uint32_t niche =
        own * niches.per_side + multiply_high(manner(team, table, own, birth.scratch), niches.per_side);
    if (niches.taken[niche] != 0) return selected_by(1, 0);
    team.once([&] {
      atomic_min(niches.claims[niche], static_cast<std::uint32_t>((table - niches.first_slot) / open_nodes));
    });
    return 0;
  }

 private:
  EVO_DEVICE static Gene any_move(std::uint32_t word, std::uint32_t moves) {
    return (word & 0xFFFF) * moves >> 16;
  }

  // A hash of the moves that a side can come to make; the table's other genes do not count.
  EVO_DEVICE std::uint32_t manner(Warp team, const Gene* table, int side, Scratch scratch) const {
    auto* const reached = scratch.take<std::uint8_t>(all_nodes);
    team.for_each(all_nodes, [&](int node) { reached[node] = node == 0; });
    std::uint32_t sum = 0;
    for (int marks = 0; marks < squares; ++marks) {
      const int first = graph->first_with[marks], count = graph->first_with[marks + 1] - first;
      const bool own_turn = marks % 2 == side;
      team.for_each(count, [&](int i) {
        if (reached[first + i] == 0) return;
        for (int move = 0; move < squares - marks; ++move) {
          if (!own_turn || move == table[first + i]) reached[graph->after(first + i, move)] = 1;
        }
      });
      if (!own_turn) continue;
      sum += team.sum(count, [&](int i) {
        const int node = first + i;
        return reached[node] * hash(node, graph->after(node, table[node]));
      });
    }
    return sum;
  }
};

}  // namespace EVO_BUILD
}  // namespace evo::tictactoe
