// A generation of the beam, and the way back from a path's end to its moves. See path_beam.h for the layouts.
#pragma once

#include "kernels/device/atomic.h"
#include "kernels/device/launch.h"
#include "kernels/sliding/path_beam.h"

namespace evo::sliding {
inline namespace EVO_BUILD {

inline constexpr int tie_bits = 16;  // a cost is an estimate above this many random bits

// Compares eight tiles at a time. A match in byte b of word w sets bit 8b + w.
EVO_DEVICE int tile_on(const std::uint64_t* board, int words, int cell) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::uint64_t match = 0;
  for (int word = 0; word < words; ++word) {
    match |= (~((board[word] ^ ones * cell) + ones * 0x7F) & ones << 7) >> (7 - word);
  }
  const int bit = lowest_one(static_cast<std::uint32_t>(match | match >> 32)) + (match >> 32 != 0 ? 32 : 0);
  return (bit & 7) * 8 + (bit >> 3);
}

struct ScoreExtensions : Extension {
  std::uint32_t first;

  EVO_DEVICE void operator()(std::uint32_t item) const {
    const std::uint32_t path = first + item;
    const std::uint64_t* const board = parents.boards + std::size_t{path} * words;
    const auto* const where = reinterpret_cast<const std::uint8_t*>(board);
    const Traits traits = parents.traits[path];
    const int blank = where[0];
    EVO_UNROLL
    for (int move = 0; move < no_move; ++move) costs[std::size_t{path} * no_move + move] = no_cost;
    for (std::uint32_t moves = traits.moves; moves != 0; moves &= moves - 1) {
      const int move = lowest_one(moves);
      const int from = frame->beside(blank, move);
      const int tile = tile_on(board, words, from);
      const Cost estimate =
          traits.estimate + patterns.change(where, tile, from, blank, frame->detour(tile, from, blank));
      const std::uint32_t place = path * no_move + move;
      costs[place] = estimate << tie_bits | hash(tie_key, place) >> (32 - tie_bits);
    }
  }
};

struct ExtendSurvivor : Extension {
  std::uint32_t first;

  EVO_DEVICE void operator()(std::uint32_t item) const {
    const std::uint32_t child = first + item, place = survivors[child], path = place / no_move;
    const auto move = static_cast<int>(place % no_move);
    const std::uint64_t* const board = parents.boards + std::size_t{path} * words;
    const auto blank = static_cast<int>(board[0] & 0xFF);
    const int from = frame->beside(blank, move);
    const int tile = tile_on(board, words, from);

    const std::uint64_t swap = blank ^ from;
    std::uint64_t board_hash = hash_key;
    for (int word = 0; word < words; ++word) {
      const std::uint64_t slid =
          board[word] ^ (word == 0 ? swap : 0) ^ (word == tile >> 3 ? swap << (tile & 7) * 8 : 0);
      children.boards[std::size_t{child} * words + word] = slid;
      board_hash = scramble(board_hash ^ slid);
    }
    hashes[child] = board_hash;
    children.traits[child] = {
        .hash = static_cast<std::uint32_t>(board_hash),
        .estimate = static_cast<std::uint16_t>(costs[place] >> tie_bits),
        .distance = static_cast<std::uint8_t>(parents.traits[path].distance + frame->detour(tile, from, blank)),
        .moves = static_cast<std::uint8_t>(frame->moves_from[from] & ~(1 << opposite(move)))};
    atomic_or(lineage[place / 32], 1U << place % 32);
  }
};

// Ends the duplicates' lines, and adds up the generation.
struct CloseGeneration {
  static constexpr int team_width = 32;
  static constexpr std::uint32_t batch = 256;

  Traits* traits;
  const std::uint8_t* twins;
  std::uint32_t paths;
  PathTally* tally;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    const std::uint32_t first = job * batch;
    const auto count = static_cast<int>(smaller(batch, paths - first));
    Traits* const own = traits + first;
    team.for_each(count, [&](int i) { own[i].moves &= twins[first + i] != 0 ? 0 : 0xFF; });
    const std::uint32_t leader = team.min(count, [&](int i) { return own[i].distance * batch + i; });
    const std::uint32_t distance_sum = team.sum(count, [&](int i) { return std::uint32_t{own[i].distance}; });
    const std::uint64_t signature = team.sum(count, [&](int i) { return hash64(own[i].hash, first + i); });
    team.once([&] {
      atomic_min(tally->leader, std::uint64_t{leader / batch} << 32 | (first + leader % batch));
      atomic_add(tally->distance_sum, std::uint64_t{distance_sum});
      atomic_add(tally->signature, signature);
    });
  }
};

struct CountSpan : Ancestry {
  static constexpr int team_width = 32;

  Divisor by_row_spans;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    const std::uint32_t first = by_row_spans.remainder(job) * span_words;
    const std::uint32_t* const words = lineage + std::size_t{by_row_spans.quotient(job)} * row_words + first;
    const std::uint32_t ones =
        team.sum(smaller(+span_words, row_words - first), [&](int i) { return count_ones(words[i]); });
    team.once([&] { span_ones[job] = ones; });
  }
};

struct TracePath : Ancestry {
  static constexpr int team_width = 32;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t /*job*/, Scratch /*scratch*/) const {
    std::uint32_t rank = path;
    for (std::uint32_t step = length; step-- > 0;) {
      const std::uint32_t place = nth_one(team, step, rank);
      team.once([&] { moves[step] = place % no_move; });
      rank = place / no_move;
    }
  }

 private:
  EVO_DEVICE std::uint32_t nth_one(Team<team_width> team, std::uint32_t step, std::uint32_t rank) const {
    const std::uint32_t* const spans = span_ones + step * row_spans;
    const std::uint32_t* const row = lineage + std::size_t{step} * row_words;
    const std::uint32_t first = span_words * holder(team, row_spans, rank, [&](int i) { return spans[i]; });
    const std::uint32_t at =
        first + holder(team, row_words - first, rank, [&](int i) { return count_ones(row[first + i]); });
    std::uint32_t word = row[at];
    for (; rank > 0; --rank) word &= word - 1;
    return at * 32 + lowest_one(word);
  }

  // The item that holds the one of this rank, which becomes its rank within the item. Skips ever shorter runs of
  // items, for as long as they end before it.
  template <class OnesIn>
  EVO_DEVICE static std::uint32_t holder(Team<team_width> team, std::uint32_t items, std::uint32_t& rank,
                                         OnesIn ones_in) {
    std::uint32_t at = 0;
    for (std::uint32_t run = 1024; run != 0;) {
      const std::uint32_t ones = team.sum(smaller(run, items - at), [&](int i) { return ones_in(at + i); });
      if (rank < ones) {
        run /= 32;
      } else {
        rank -= ones;
        at += run;
      }
    }
    return at;
  }
};

}  // namespace EVO_BUILD
}  // namespace evo::sliding
