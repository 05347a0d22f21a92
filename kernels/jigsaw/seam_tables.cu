// From borders to seam tables: compare pairs, find each side's rivals, normalise by them, and shortlist. Dense
// tables compare every pair; lists compare those whose sketches are nearest.
#include "kernels/jigsaw/seam_tables.h"

#include "kernels/device/launch.h"
#include "kernels/jigsaw/dissimilarity.h"
#include "kernels/jigsaw/profiling.h"

namespace evo::jigsaw {
namespace {

// Ties fall differently in each list. Otherwise all the tiles of a clear sky would list the same few.
EVO_DEVICE std::uint32_t salt_for(std::uint32_t pose, int side) { return hash(pose, side) & 0xFFFF; }

EVO_DEVICE std::uint32_t* longlist_of(const TableMemory& memory, std::size_t pose, int side) {
  return memory.longlists + (pose * sides + side) * Seams::longlist;
}

// Fills a tile of one axis's table with raw costs. Its first poses are taken two at a time; its second are the
// lanes.
struct CompareAll : TableMemory {
  static constexpr int team_width = Warp::width;
  static constexpr int together = 2;                                     // four would spill a GPU's registers
  static constexpr int tile_rows = Warp::threads == 1 ? team_width : 4;  // a GPU wants more and shorter jobs

  int axis;
  Divisor by_blocks;

  // A seam across is also one down, with both poses a quarter turn back, and its places keep their order.
  EVO_BOTH static bool fills_both_axes(Turning turning) { return turning.step_bits() == 2; }

  EVO_DEVICE void operator()(Warp team, std::uint32_t tile, Scratch /*scratch*/) const {
    const std::uint32_t top = by_blocks.quotient(tile) * tile_rows;
    const std::uint32_t left = by_blocks.remainder(tile) * team_width;
    const int length = seams.profiles.perimeter.length(axis);
    const Profile firsts = seams.profiles.interleaved(top, axis);
    const Profile seconds = seams.profiles.of_block(left / team_width, opposite(axis));
    const auto rows = static_cast<int>(smaller<std::uint32_t>(tile_rows, seams.first_blank - top));
    if (metric.euclidean) {
      for (int row = 0; row < rows; ++row) {
        record(team, top + row, left, distances(team, length, firsts.beside(row), seconds));
      }
      return;
    }
    for (int row = 0; row < rows; row += together) {
      const auto unlike = dissimilarities<together>(team, length, firsts.beside(row), seconds);
      EVO_UNROLL
      for (int i = 0; i < together; ++i) {
        if (row + i < rows) record(team, top + row + i, left, unlike[i]);
      }
    }
  }

 private:
  EVO_DEVICE void record(Warp team, std::uint32_t first, std::uint32_t left, Warp::PerLane<float> unlike) const {
    const auto columns = static_cast<int>(smaller<std::uint32_t>(team_width, seams.first_blank - left));
    std::uint16_t* const costs = seams.costs + seams.index(axis, first, left);
    team.for_each(columns, [&](int lane) { costs[lane] = RawCost::pack(unlike[lane]); });
    if (!fills_both_axes(seams.turning)) return;
    const auto back = [&](std::uint32_t pose) { return seams.turning.turned(pose, 3); };
    team.for_each(
        columns, [&](int lane) { seams.costs[seams.index(south, back(left + lane), back(first))] = costs[lane]; });
  }
};

// Fills a row of the table with the user's own raw costs.
struct PackGiven : TableMemory {
  static constexpr int team_width = Warp::width;

  EVO_DEVICE void operator()(Warp team, std::uint32_t job, Scratch /*scratch*/) const {
    const std::uint32_t poses = seams.first_blank, axis = job % 2, first = job / 2;
    const float* const from = given + std::size_t{axis * poses + first} * poses;
    std::uint16_t* const row = seams.costs + seams.index(static_cast<int>(axis), first, 0);
    team.for_each(static_cast<int>(poses), [&](int second) { row[second] = RawCost::pack(from[second]); });
  }
};

// Turns a row of raw costs into final ones.
struct NormaliseRow : TableMemory {
  static constexpr int team_width = Warp::width;

  EVO_DEVICE void operator()(Warp team, std::uint32_t job, Scratch /*scratch*/) const {
    const int axis = static_cast<int>(job % 2);
    const std::uint32_t first = job / 2;
    const auto all = static_cast<int>(seams.nothing);
    std::uint16_t* const row = seams.costs + seams.index(axis, first, 0);
    if (first == seams.nothing) return team.fill(row, all + 1, 0);

    const auto compared = static_cast<int>(first < seams.first_blank ? seams.first_blank : 0);
    if (metric.euclidean) {
      team.for_each(compared, [&](int second) {
        row[second] = static_cast<int>(smaller(RawCost::unpack(row[second]), float{Seams::worst}));
      });
    } else if (metric.learned) {
      team.for_each(compared,
                    [&](int second) { row[second] = less_rivals(seams, row[second], first, axis, second); });
    } else {
      team.for_each(compared,
                    [&](int second) { row[second] = against_rivals(seams, row[second], first, axis, second); });
    }
    team.for_each(margin_costs == nullptr ? 0 : compared, [&](int second) {
      const std::uint32_t margins =
          margin_costs[first * sides + axis] + margin_costs[second * sides + opposite(axis)];
      row[second] = smaller(row[second] + margins, Seams::worst);
    });
    team.for_each(seams.forbidden_count == 0 ? 0 : compared, [&](int second) {
      if (seams.forbids(axis, first, second)) row[second] = Seams::forbidden;
    });
    team.fill(row + compared, all - compared, Seams::beside_blank);
    team.once([&] { row[all] = 0; });
  }
};

// Longlists one side of a block of poses by their sketches. The block's stay in registers while all others pass.
struct Screen : TableMemory {
  static constexpr int team_width = Warp::width;
  static constexpr int pitch = 1 + Seams::longlist;  // in scratch, each list follows a key of 0

  // A CPU's vector holds twice as many narrow integers, but a GPU would widen them at every step.
  using Value = std::conditional_t<Warp::threads == 1, std::int16_t, std::int32_t>;
  using Distance = std::make_unsigned_t<Value>;

  [[nodiscard]] static std::uint32_t scratch_bytes() {
    return Scratch::bytes_for<std::uint32_t>(team_width * pitch) +
           Scratch::bytes_for<std::uint32_t>(Seams::longlist);
  }

  EVO_DEVICE void operator()(Warp team, std::uint32_t job, Scratch scratch) const {
    const int side = static_cast<int>(job % sides);
    const std::uint32_t first = job / sides * team_width;
    const auto poses = static_cast<int>(smaller<std::uint32_t>(team_width, seams.first_blank - first));
    auto* const lists = scratch.take<std::uint32_t>(team_width * pitch);
    const auto list_of = [&](std::ptrdiff_t lane) { return lists + lane * pitch + 1; };
    team.for_each(team_width * pitch, [&](int i) { lists[i] = i % pitch == 0 ? 0 : no_key<std::uint32_t>; });

    Warp::PerLane<Value> mine[Sketch::size];
    Warp::PerLane<Distance> distance, limit, salt;
    team.on_lanes([&](int lane) {
      const Sketch& sketch = seams.sketch(first + smaller(lane, poses - 1), side);
      EVO_UNROLL
      for (int i = 0; i < Sketch::size; ++i) mine[i][lane] = sketch.values[i];
      limit[lane] = 0xFFFF;
      salt[lane] = salt_for(first + lane, side);
    });

    for (std::uint32_t other = 0; other < seams.first_blank; ++other) {
      const Sketch theirs = seams.sketch(other, opposite(side));
      team.on_lanes([&](int lane) {
        Distance total = 0;
        EVO_UNROLL
        for (int i = 0; i < Sketch::size; ++i) total += Sketch::gap<Value>(mine[i][lane], theirs.values[i]);
        distance[lane] = total;
      });
      std::uint32_t near =
          team.sum(team_width, [&](int lane) { return distance[lane] <= limit[lane] ? 1U << lane : 0U; });
      for (near &= ~0U >> (team_width - poses); near != 0; near &= near - 1) {
        const int lane = lowest_one(near);
        if (seams.same_piece(first + lane, other)) continue;
        const std::uint32_t key = std::uint32_t{distance[lane]} << 16 | (other ^ salt[lane]);
        insert(team, list_of(lane), team.from_thread(lane, key), scratch);
        if (team.thread() == lane % Warp::threads) limit[lane] = list_of(lane)[Seams::longlist - 1] >> 16;
      }
    }
    for (int lane = 0; lane < poses; ++lane) {
      team.copy(longlist_of(*this, first + lane, side), list_of(lane), Seams::longlist);
    }
  }

 private:
  // Every rank takes the middle one of its own key, the one before it and the new one.
  EVO_DEVICE static void insert(Warp team, std::uint32_t* list, std::uint32_t key, Scratch scratch) {
    auto* const merged = scratch.take<std::uint32_t>(Seams::longlist);
    team.for_each(Seams::longlist,
                  [=](int rank) { merged[rank] = smaller(list[rank], larger(list[rank - 1], key)); });
    team.copy(list, merged, Seams::longlist);
  }
};

// Gives the poses on one side's longlist their raw costs; or, once the rivals are known, their final ones.
struct CostLonglist : TableMemory {
  static constexpr int team_width = 16;

  bool rivals_known;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    const std::uint32_t pose = job / sides;
    const int side = static_cast<int>(job % sides);
    std::uint32_t* const list = longlist_of(*this, pose, side);
    const auto listed = [&](int rank) { return (list[rank] & 0xFFFF) ^ salt_for(pose, side); };
    const int count = team.first(Seams::longlist, [&](int rank) { return list[rank] == no_key<std::uint32_t>; });
    team.for_each(count, [&](int rank) {
      if (Warp::threads == 1 && !rivals_known && rank + 1 < count) {
        seams.profiles.prefetch(listed(rank + 1), opposite(side));
      }
      const std::uint32_t cost = rivals_known ? final_cost(list[rank] >> 16, pose, side, listed(rank))
                                              : raw_cost_alone(seams.profiles, pose, side, listed(rank));
      list[rank] = cost << 16 | (list[rank] & 0xFFFF);
    });
  }

 private:
  [[nodiscard]] EVO_DEVICE std::uint32_t final_cost(std::uint32_t raw, std::uint32_t pose, int side,
                                                    std::uint32_t other) const {
    const bool forbidden = seams.forbids(axis_of(side), side < west ? pose : other, side < west ? other : pose);
    return forbidden ? Seams::forbidden : against_rivals(seams, raw, pose, side, other);
  }
};

// The `Length` cheapest poses on one side of each of a block of poses. A blank's list is empty. Each warp looks
// through a share of the others, with a lane to each of the block's poses.
template <int Length>
struct Shortlist : TableMemory {
  static constexpr int team_width = 256;
  static constexpr int shares = divide_up(Team<team_width>::threads, Warp::width);

  [[nodiscard]] static std::uint32_t scratch_bytes() {
    return Scratch::bytes_for<std::uint32_t>(shares * Length * Warp::width);
  }

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch scratch) const {
    const int side = static_cast<int>(job % sides);
    const std::uint32_t first = job / sides * Warp::width;
    auto* const found = scratch.take<std::uint32_t>(shares * Length * Warp::width);
    team.for_each_warp(shares, [&](Warp warp, int share) {
      Ranking least = look_through(warp, first, side, share);
      warp.on_lanes([&](int lane) {
        EVO_UNROLL
        for (int rank = 0; rank < Length; ++rank)
          found[(share * Length + rank) * Warp::width + lane] = least.keys[rank][lane];
      });
    });
    team.for_each_warp(1, [&](Warp warp, int /*share*/) {
      Ranking least(warp);
      for (int i = 0; i < shares * Length; ++i)
        warp.on_lanes([&](int lane) { least.offer(lane, found[i * Warp::width + lane]); });
      warp.on_lanes([&](int lane) { write(least, lane, first + lane, side); });
    });
  }

 private:
  struct Ranking {
    Warp::PerLane<std::uint32_t> keys[Length];

    EVO_DEVICE explicit Ranking(Warp warp) {
      warp.on_lanes([&](int lane) {
        EVO_UNROLL
        for (int rank = 0; rank < Length; ++rank) keys[rank][lane] = no_key<std::uint32_t>;
      });
    }

    EVO_DEVICE void offer(int lane, std::uint32_t key) {
      EVO_UNROLL
      for (int rank = 0; rank < Length; ++rank) {
        const std::uint32_t held = keys[rank][lane];
        keys[rank][lane] = smaller(held, key);
        key = larger(held, key);
      }
    }
  };

  [[nodiscard]] EVO_DEVICE Ranking look_through(Warp warp, std::uint32_t first, int side, int share) const {
    Ranking least(warp);
    Warp::PerLane<std::uint32_t> salt;
    warp.on_lanes([&](int lane) { salt[lane] = salt_for(first + lane, side); });
    const std::ptrdiff_t row = seams.nothing + 1, lane_pitch = side < west ? row : 1;
    const std::uint32_t others = seams.dense() ? seams.first_blank : 0;
    for (std::uint32_t other = others * share / shares; other < others * (share + 1) / shares; ++other) {
      const std::uint16_t* const line = seams.costs + seams.index_of(first, side, other);
      Warp::PerLane<std::uint32_t> cost;  // read apart, so that the ranking's loop takes the widest vectors
      warp.on_lanes([&](int lane) { cost[lane] = line[lane * lane_pitch]; });
      warp.on_lanes([&](int lane) {
        const std::uint32_t key = cost[lane] << 16 | (other ^ salt[lane]);
        least.offer(lane, key | -std::uint32_t{seams.same_piece(first + lane, other)});
      });
    }
    for (int rank = share; rank < (seams.dense() ? 0 : Seams::longlist); rank += shares) {
      warp.on_lanes([&](int lane) {
        least.offer(lane, longlist_of(*this, smaller(first + lane, seams.first_blank - 1), side)[rank]);
      });
    }
    return least;
  }

  // Two are a side's rivals, and more are its candidates.
  EVO_DEVICE void write(Ranking& least, int lane, std::uint32_t pose, int side) const {
    if (pose >= seams.nothing) return;
    const std::uint32_t list = (pose * sides + side) * Length;
    Pose* const poses = Length == 2 ? seams.rivals + list : seams.candidates + 2 * list;
    std::uint16_t* const costs = Length == 2 ? seams.rival_costs + list : poses + Length;
    EVO_UNROLL
    for (int rank = 0; rank < Length; ++rank) {
      const std::uint32_t entry = pose < seams.first_blank ? least.keys[rank][lane] : no_key<std::uint32_t>;
      poses[rank] = entry == no_key<std::uint32_t> ? seams.nothing : (entry & 0xFFFF) ^ salt_for(pose, side);
      costs[rank] = entry >> 16;
    }
  }
};

// A kernel's jobs for one puzzle after another.
template <class Kernel>
struct EachPuzzle : Kernel {
  Divisor by_jobs;

  EVO_DEVICE void operator()(Team<Kernel::team_width> team, std::uint32_t job, Scratch scratch) const {
    Kernel kernel = *this;
    kernel.turn_to(by_jobs.quotient(job));
    kernel(team, by_jobs.remainder(job), scratch);
  }
};

// Replaces a side by its best buddy.
struct FindBuddy {
  static constexpr int team_width = Warp::width;

  Seams seams;
  std::uint32_t* items;

  EVO_DEVICE void operator()(Warp team, std::uint32_t job, Scratch /*scratch*/) const {
    const std::uint32_t pose = items[job] / sides;
    const int side = static_cast<int>(items[job] % sides);
    const std::uint32_t match = best_match(team, pose, side);
    const bool mutual = best_match(team, match, opposite(side)) == pose;
    team.once([&] { items[job] = mutual ? match : seams.first_blank; });
  }

 private:
  [[nodiscard]] EVO_DEVICE std::uint32_t best_match(Warp team, std::uint32_t pose, int side) const {
    const Profiles& profiles = seams.profiles;
    std::uint32_t best = no_key<std::uint32_t>;
    for (std::uint32_t first = 0; first < profiles.poses; first += team_width) {
      auto unlike = dissimilarities<1>(team, profiles.perimeter.length(side), profiles.interleaved(pose, side),
                                       profiles.interleaved(first, opposite(side)))[0];
      best = smaller(best, team.min(team_width, [&](int lane) {
        const std::uint32_t other = first + lane;
        const bool eligible = other < profiles.poses && !seams.same_piece(pose, other);
        return eligible ? RawCost::pack(unlike[lane]) << 16 | other : no_key<std::uint32_t>;
      }));
    }
    return best & 0xFFFF;
  }
};

}  // namespace

template <>
void add_table_stages<this_backend>(Device& device, const TableMemory& memory, std::uint32_t puzzles,
                                    Stages& stages) {
  const auto add = [&](std::uint32_t jobs, auto kernel) {
    stages.add(jobs, kernel.team_width, [&device, kernel](JobRange range) { run_jobs(device, range, kernel); });
  };
  const auto add_for_each = [&]<class Kernel>(std::uint32_t jobs, Kernel kernel) {
    add(puzzles * jobs, EachPuzzle<Kernel>{kernel, Divisor(jobs)});
  };
  const Seams& seams = memory.seams;
  const std::uint32_t blocks = seams.profiles.blocks();
  const std::uint32_t tiles = blocks * divide_up<std::uint32_t>(seams.first_blank, CompareAll::tile_rows);
  const std::uint32_t lists = divide_up<std::uint32_t>(seams.nothing, Warp::width) * sides;
  const bool by_formula = !memory.metric.learned && memory.given == nullptr;  // learned costs are there already
  if (memory.given != nullptr) add(2 * seams.first_blank, PackGiven{memory});
  if (by_formula) add_for_each(blocks * sides, MakeProfiles{memory});
  if (by_formula && seams.dense()) {
    add_for_each(tiles, CompareAll{memory, east, Divisor(blocks)});
    if (!CompareAll::fills_both_axes(seams.turning))
      add_for_each(tiles, CompareAll{memory, south, Divisor(blocks)});
  } else if (by_formula) {
    add(blocks * sides, Screen{memory});
    add(seams.first_blank * sides, CostLonglist{memory, false});
  }
  add_for_each(lists, Shortlist<2>{memory});
  if (seams.dense()) {
    add_for_each((seams.nothing + 1) * 2, NormaliseRow{memory});
  } else {
    add(seams.first_blank * sides, CostLonglist{memory, true});
  }
  add_for_each(lists, Shortlist<Seams::shortlist>{memory});
}

template <>
std::vector<std::uint32_t> find_buddies<this_backend>(Device& device, const Borders& borders,
                                                      const std::vector<std::uint32_t>& some_sides) {
  Seams seams{
      .turning = borders.turning, .first_blank = borders.poses, .profiles = {borders.poses, borders.perimeter}};
  Buffer<BorderPlace> places(borders.places);
  Buffer<float> profiles(seams.profiles.floats());
  Buffer<std::uint32_t> items(some_sides);
  places.allocate(device);
  profiles.allocate(device);
  items.allocate(device);
  seams.profiles.data = profiles.data();
  const std::uint32_t jobs = seams.profiles.blocks() * sides;
  run_jobs(device, {0, jobs},
           EachPuzzle<MakeProfiles>{{{seams, borders.metric, places.data(), nullptr}}, Divisor(jobs)});
  run_jobs(device, {0, static_cast<std::uint32_t>(items.size())}, FindBuddy{seams, items.data()});
  return items.read();
}

}  // namespace evo::jigsaw
