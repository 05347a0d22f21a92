// From borders to seam tables: compare all pairs, find each side's rivals, normalise by them, and shortlist.
#include "kernels/jigsaw/seam_tables.h"

#include "kernels/device/launch.h"
#include "kernels/jigsaw/dissimilarity.h"

namespace evo::jigsaw {
namespace {

// The `Length` cheapest pieces on one side of each of a block of pieces.
template <int Length>
struct Shortlist {
  static constexpr int team_width = Profile::block;

  Seams seams;
  Piece* pieces;
  std::uint16_t* costs;  // may be null

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    const int side = static_cast<int>(job % sides);
    const std::uint32_t first = job / sides * team_width;
    Team<team_width>::PerLane<List> lists;
    team.on_lanes([&](int lane) { lists[lane].clear(hash(first + lane, side)); });
    for (std::uint32_t other = 0; other < seams.nothing; ++other) {
      team.on_lanes([&](int lane) {
        const std::uint32_t piece = first + lane;
        if (piece < seams.nothing && piece != other) lists[lane].offer(seams.cost(piece, side, other), other);
      });
    }
    team.on_lanes([&](int lane) {
      if (first + lane < seams.nothing) write(lists[lane], ((first + lane) * sides + side) * Length);
    });
  }

 private:
  // Ties fall differently in each list. Otherwise all the tiles of a clear sky would list the same few.
  struct List {
    std::uint32_t keys[Length];
    std::uint32_t salt;

    EVO_DEVICE void clear(std::uint32_t random_word) {
      salt = random_word & 0xFFFF;
      EVO_UNROLL
      for (int rank = 0; rank < Length; ++rank) keys[rank] = no_key<std::uint32_t>;
    }

    EVO_DEVICE void offer(std::uint32_t cost, std::uint32_t piece) {
      std::uint32_t key = cost << 16 | (piece ^ salt);
      if (key >= keys[Length - 1]) return;
      EVO_UNROLL
      for (int rank = 0; rank < Length; ++rank) {
        const std::uint32_t loser = larger(key, keys[rank]);
        keys[rank] = smaller(key, keys[rank]);
        key = loser;
      }
    }
  };

  EVO_DEVICE void write(const List& list, std::uint32_t start) const {
    EVO_UNROLL
    for (int rank = 0; rank < Length; ++rank) {
      const std::uint32_t key = list.keys[rank];
      pieces[start + rank] = key == no_key<std::uint32_t> ? seams.nothing : (key & 0xFFFF) ^ list.salt;
      if (costs != nullptr) costs[start + rank] = key >> 16;
    }
  }
};

// Turns a row of raw costs into ratios to the best other piece, averaged over the seam's two sides.
struct Normalise {
  static constexpr int team_width = 32;

  Seams seams;
  const std::uint16_t* rival_costs;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    const int axis = static_cast<int>(job % 2);
    const std::uint32_t first = job / 2;
    const auto count = static_cast<int>(seams.nothing);
    std::uint16_t* const row = seams.costs + seams.index(axis, first, 0);
    if (first == seams.nothing) return team.fill(row, count + 1, 0);

    const auto rivals = [&](std::ptrdiff_t piece, int side) { return rival_costs + (piece * sides + side) * 2; };
    team.for_each(count, [&](int second) {
      const std::uint32_t raw = row[second];
      const float ratios = ratio(raw, rivals(first, axis)) + ratio(raw, rivals(second, opposite(axis)));
      row[second] = static_cast<int>(smaller(ratios * (Seams::even * 0.5F), float{Seams::worst}));
    });
    team.once([&] { row[count] = 0; });
  }

 private:
  EVO_DEVICE static float ratio(std::uint32_t raw, const std::uint16_t* best_two) {
    const std::uint32_t best = best_two[0];
    const std::uint32_t runner_up = best_two[1];
    return RawCost::unpack(raw) / RawCost::unpack(raw == best ? runner_up : best);
  }
};

}  // namespace

template <>
void add_table_stages<this_backend>(Device& device, const TableMemory& memory, Stages& stages) {
  const auto add = [&](std::uint32_t jobs, auto kernel) {
    stages.add(jobs, kernel.team_width, [&device, kernel](JobRange range) { run_jobs(device, range, kernel); });
  };
  const Seams& seams = memory.seams;
  const auto [across, down] = memory.seam_length;
  const Profiles profiles{seams.nothing, larger(across, down), memory.profiles};
  const std::uint32_t blocks = profiles.blocks();
  add(blocks * sides, MakeProfiles{profiles, memory.borders, across, down});
  add(blocks * blocks, CompareBorders{profiles, seams, east, across, Divisor(blocks)});
  add(blocks * blocks, CompareBorders{profiles, seams, south, down, Divisor(blocks)});
  add(blocks * sides, Shortlist<2>{seams, memory.rivals, memory.rival_costs});
  add((seams.nothing + 1) * 2, Normalise{seams, memory.rival_costs});
  add(blocks * sides, Shortlist<Seams::shortlist>{seams, seams.candidates, nullptr});
}

}  // namespace evo::jigsaw
