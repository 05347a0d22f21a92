// From borders to seam tables: compare pairs, find each side's rivals, normalise by them, and shortlist. Dense
// tables compare every pair; lists compare those whose sketches are nearest.
#include "kernels/jigsaw/seam_tables.h"

#include "kernels/device/launch.h"
#include "kernels/jigsaw/dissimilarity.h"

namespace evo::jigsaw {
namespace {

using Warp = Team<Profile::block>;

// Ties fall differently in each list. Otherwise all the tiles of a clear sky would list the same few.
EVO_DEVICE std::uint32_t salt_for(std::uint32_t pose, int side) { return hash(pose, side) & 0xFFFF; }

EVO_DEVICE std::uint32_t* longlist_of(const TableMemory& memory, std::size_t pose, int side) {
  return memory.longlists + (pose * sides + side) * Seams::longlist;
}

// Fills a tile of one axis's table with raw costs. Its first poses are taken in turn; its second are the lanes.
struct CompareAll : TableMemory {
  static constexpr int team_width = Warp::width;

  int axis;
  Divisor by_blocks;

  EVO_DEVICE void operator()(Warp team, std::uint32_t tile, Scratch /*scratch*/) const {
    const std::uint32_t top = by_blocks.quotient(tile) * team_width;
    const std::uint32_t left = by_blocks.remainder(tile) * team_width;
    const int length = seams.profiles.perimeter.length(axis);
    const Profile seconds = seams.profiles.interleaved(left, opposite(axis));
    for (std::uint32_t first = top; first < smaller(top + team_width, seams.first_blank); ++first) {
      const Profile profile = seams.profiles.interleaved(first, axis);
      auto unlike = metric.euclidean ? distances(team, length, profile, seconds)
                                     : dissimilarities(team, length, profile, seconds);
      std::uint16_t* const costs = seams.costs + seams.index(axis, first, left);
      team.on_lanes([&](int lane) {
        if (left + lane < seams.first_blank) costs[lane] = RawCost::pack(unlike[lane]);
      });
    }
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
    } else {
      team.for_each(compared,
                    [&](int second) { row[second] = against_rivals(seams, row[second], first, axis, second); });
    }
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

  EVO_DEVICE void operator()(Warp team, std::uint32_t job, Scratch /*scratch*/) const {
    const int side = static_cast<int>(job % sides);
    const std::uint32_t first = job / sides * team_width;
    const auto for_poses = [&](auto call) {
      team.on_lanes([&](int lane) {
        if (first + lane < seams.first_blank) call(lane, first + lane, longlist_of(*this, first + lane, side));
      });
    };
    Warp::PerLane<std::int16_t> mine[Sketch::size];
    Warp::PerLane<std::uint16_t> distance, limit;
    team.on_lanes([&](int lane) {
      const Sketch& sketch = seams.sketch(smaller(first + lane, seams.first_blank - 1), side);
      EVO_UNROLL
      for (int i = 0; i < Sketch::size; ++i) mine[i][lane] = sketch.values[i];
      limit[lane] = first + lane < seams.first_blank ? 0xFFFF : 0;
    });
    for_poses([&](int /*lane*/, std::uint32_t /*pose*/, std::uint32_t* list) {
      for (int rank = 0; rank < Seams::longlist; ++rank) list[rank] = no_key<std::uint32_t>;
    });

    for (std::uint32_t other = 0; other < seams.first_blank; ++other) {
      const Sketch& theirs = seams.sketch(other, opposite(side));
      team.on_lanes([&](int lane) {
        std::uint16_t total = 0;
        EVO_UNROLL
        for (int i = 0; i < Sketch::size; ++i) total += Sketch::gap(mine[i][lane], theirs.values[i]);
        distance[lane] = total;
      });
      if (team.sum(team_width, [&](int lane) { return distance[lane] <= limit[lane] ? 1 : 0; }) == 0) continue;
      for_poses([&](int lane, std::uint32_t pose, std::uint32_t* list) {
        if (distance[lane] > limit[lane] || seams.same_piece(pose, other)) return;
        insert(list, std::uint32_t{distance[lane]} << 16 | (other ^ salt_for(pose, side)));
        limit[lane] = list[Seams::longlist - 1] >> 16;
      });
    }
  }

 private:
  EVO_DEVICE static void insert(std::uint32_t* list, std::uint32_t key) {
    int rank = Seams::longlist - 1;
    if (key >= list[rank]) return;
    for (; rank > 0 && list[rank - 1] > key; --rank) list[rank] = list[rank - 1];
    list[rank] = key;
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
    team.for_each(Seams::longlist, [&](int rank) {
      const std::uint32_t key = list[rank];
      if (key == no_key<std::uint32_t>) return;
      const std::uint32_t other = (key & 0xFFFF) ^ salt_for(pose, side);
      const std::uint32_t cost =
          rivals_known ? final_cost(key >> 16, pose, side, other) : raw_cost(seams.profiles, pose, side, other);
      list[rank] = cost << 16 | (key & 0xFFFF);
    });
  }

 private:
  [[nodiscard]] EVO_DEVICE std::uint32_t final_cost(std::uint32_t raw, std::uint32_t pose, int side,
                                                    std::uint32_t other) const {
    const bool forbidden = seams.forbids(axis_of(side), side < west ? pose : other, side < west ? other : pose);
    return forbidden ? Seams::forbidden : against_rivals(seams, raw, pose, side, other);
  }
};

// The `Length` cheapest poses on one side of each of a block of poses. A blank's list is empty.
template <int Length>
struct Shortlist : TableMemory {
  static constexpr int team_width = Warp::width;

  Pose* poses;
  std::uint16_t* costs;  // may be null

  EVO_DEVICE void operator()(Warp team, std::uint32_t job, Scratch /*scratch*/) const {
    const int side = static_cast<int>(job % sides);
    const std::uint32_t first = job / sides * team_width;
    Warp::PerLane<List> lists;
    team.on_lanes([&](int lane) { lists[lane].clear(salt_for(first + lane, side)); });
    for (std::uint32_t other = 0; other < (seams.dense() ? seams.first_blank : Seams::longlist); ++other) {
      team.on_lanes([&](int lane) {
        const std::uint32_t pose = first + lane;
        if (pose >= seams.first_blank) return;
        if (!seams.dense()) return lists[lane].offer(longlist_of(*this, pose, side)[other]);
        if (seams.same_piece(pose, other)) return;
        lists[lane].offer(seams.tabled(pose, side, other) << 16 | (other ^ lists[lane].salt));
      });
    }
    team.on_lanes([&](int lane) {
      if (first + lane < seams.nothing) write(lists[lane], ((first + lane) * sides + side) * Length);
    });
  }

 private:
  struct List {
    std::uint32_t keys[Length];
    std::uint32_t salt;

    EVO_DEVICE void clear(std::uint32_t new_salt) {
      salt = new_salt;
      EVO_UNROLL
      for (int rank = 0; rank < Length; ++rank) keys[rank] = no_key<std::uint32_t>;
    }

    EVO_DEVICE void offer(std::uint32_t key) {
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
      poses[start + rank] = key == no_key<std::uint32_t> ? seams.nothing : (key & 0xFFFF) ^ list.salt;
      if (costs != nullptr) costs[start + rank] = key >> 16;
    }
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
      auto unlike = dissimilarities(team, profiles.perimeter.length(side), profiles.interleaved(pose, side),
                                    profiles.interleaved(first, opposite(side)));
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
void add_table_stages<this_backend>(Device& device, const TableMemory& memory, Stages& stages) {
  const auto add = [&](std::uint32_t jobs, auto kernel) {
    stages.add(jobs, kernel.team_width, [&device, kernel](JobRange range) { run_jobs(device, range, kernel); });
  };
  const Seams& seams = memory.seams;
  const std::uint32_t blocks = seams.profiles.blocks();
  const std::uint32_t lists = divide_up<std::uint32_t>(seams.nothing, Warp::width) * sides;
  add(blocks * sides, MakeProfiles{seams, memory.borders, memory.metric});
  if (seams.dense()) {
    for (const int axis : {east, south}) add(blocks * blocks, CompareAll{memory, axis, Divisor(blocks)});
  } else {
    add(blocks * sides, Screen{memory});
    add(seams.first_blank * sides, CostLonglist{memory, false});
  }
  add(lists, Shortlist<2>{memory, seams.rivals, seams.rival_costs});
  if (seams.dense()) {
    add((seams.nothing + 1) * 2, NormaliseRow{memory});
  } else {
    add(seams.first_blank * sides, CostLonglist{memory, true});
  }
  add(lists, Shortlist<Seams::shortlist>{memory, seams.candidates, nullptr});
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
  run_jobs(device, {0, seams.profiles.blocks() * sides}, MakeProfiles{seams, places.data(), borders.metric});
  run_jobs(device, {0, static_cast<std::uint32_t>(items.size())}, FindBuddy{seams, items.data()});
  return items.read();
}

}  // namespace evo::jigsaw
