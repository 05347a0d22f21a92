// Four best buddies that close a square are almost never wrong, and make the first patches. Two patches then join
// where several seams agree on how they lie, and those are most of the seams along which they would touch.
#include "puzzles/jigsaw/patches.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "kernels/jigsaw/seam_tables.h"
#include "puzzles/jigsaw/damage.h"
#include "puzzles/jigsaw/paper.h"

namespace evo::jigsaw {
namespace {

constexpr int none = -1;

Point beside(Point spot, int side) {
  constexpr std::array<Point, sides> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  return {spot.x + steps[side].x, spot.y + steps[side].y};
}

// By pose and side, the best buddy there if the two are part of a square.
std::vector<std::array<int, sides>> sure_neighbours(const Matches& matches) {
  constexpr int sure_lead = 80;  // the sides round a picture have best matches too, but close ones
  const auto best = [&](int pose, int side) {
    if (pose == none || matches.on(pose, side).empty()) return none;
    const auto [other, lead] = matches.on(pose, side)[0];
    return lead >= sure_lead ? static_cast<int>(other) : none;
  };
  const auto buddy = [&](int pose, int side) {
    return best(best(pose, side), opposite(side)) == pose ? best(pose, side) : none;
  };
  std::vector<std::array<int, sides>> neighbours(matches.lists.size() / sides, {none, none, none, none});
  for (int pose = 0; pose < std::ssize(neighbours); ++pose) {
    for (int side = 0; side < sides; ++side) {
      const int next_side = (side + 1) % sides;
      const int corner = buddy(buddy(pose, side), next_side);
      if (corner == none || corner != buddy(buddy(pose, next_side), side)) continue;
      // Turned, any two pieces that meet on two sides close a square with themselves.
      const Turning turning = matches.turning;
      if (turning.piece(corner) == turning.piece(pose) ||
          turning.piece(buddy(pose, side)) == turning.piece(buddy(pose, next_side)))
        continue;
      for (const int each : {side, next_side}) neighbours[pose][each] = buddy(pose, each);
    }
  }
  return neighbours;
}

// How a guest patch would lie in its host: moved as `way` moves a piece, and then shifted.
struct Join {
  int host, guest;
  std::uint32_t way;
  int right, down;

  [[nodiscard]] Point carry(Turning turning, Point spot) const {
    if (turning.mirrored(way)) spot.x = -spot.x;
    for (int quarter = 0; quarter < turning.quarters(way); ++quarter) spot = {-spot.y, spot.x};
    return {spot.x + right, spot.y + down};
  }

  auto operator<=>(const Join&) const = default;
};

struct Support {
  int seams = 0;
  int lead = 0;
};

class Patchwork {
 public:
  explicit Patchwork(const Matches& matches)
      : matches_(matches), turning_(matches.turning), places_(matches.pieces()) {
    const auto neighbours = sure_neighbours(matches);
    for (int seed = 0; seed < matches.pieces(); ++seed) {
      if (places_[seed].patch != none) continue;
      const auto index = static_cast<int>(patches_.size());
      const Patch& patch = patches_.emplace_back();
      put(index, turning_.pose(seed), {});
      for (std::size_t item = 0; item < patch.poses.size() * sides; ++item) {
        const auto side = static_cast<int>(item % sides);
        const int next = neighbours[patch.poses[item / sides]][side];
        const Point spot = beside(patch.spots[item / sides], side);
        if (next != none && places_[turning_.piece(next)].patch == none && !is_filled(index, spot))
          put(index, next, spot);
      }
    }
  }

  // Makes the joins that have most support, and says whether there were any.
  bool join_some() {
    std::vector<std::pair<Join, Support>> joins;
    std::ranges::copy_if(proposals(), std::back_inserter(joins),
                         [](const auto& join) { return join.second.seams > 1; });
    std::ranges::stable_sort(joins, std::greater(), [](const auto& join) { return join.second.lead; });
    std::vector<bool> grown(patches_.size());
    for (const auto& [join, support] : joins) {
      if (patches_[join.host].poses.empty() || patches_[join.guest].poses.empty() || grown[join.guest]) continue;
      if (!fits(join, support)) continue;
      const Patch guest = std::exchange(patches_[join.guest], {});
      for (std::size_t i = 0; i < guest.poses.size(); ++i)
        put(join.host, turning_.turned(guest.poses[i], join.way), join.carry(turning_, guest.spots[i]));
      grown[join.host] = true;
    }
    return std::ranges::count(grown, true) != 0;
  }

  [[nodiscard]] const std::vector<Patch>& patches() const { return patches_; }

 private:
  struct Place {
    int patch = none;
    std::uint32_t pose = 0;
    Point spot;
  };

  [[nodiscard]] bool is_filled(int patch, Point spot) const { return filled_.contains({patch, spot.x, spot.y}); }

  void put(int patch, std::uint32_t pose, Point spot) {
    places_[turning_.piece(pose)] = {patch, pose, spot};
    patches_[patch].poses.push_back(pose);
    patches_[patch].spots.push_back(spot);
    filled_.insert({patch, spot.x, spot.y});
  }

  // The larger patch is the host.
  [[nodiscard]] std::map<Join, Support> proposals() const {
    const auto rank = [&](int patch) { return std::pair(patches_[patch].poses.size(), patch); };
    std::map<Join, Support> joins;
    for (const Place& host : places_) {
      for (int side = 0; side < sides; ++side) {
        const Point spot = beside(host.spot, side);
        if (is_filled(host.patch, spot)) continue;
        for (const auto [pose, lead] : matches_.on(host.pose, side)) {
          const Place& guest = places_[turning_.piece(pose)];
          if (lead <= 0 || rank(guest.patch) >= rank(host.patch)) continue;
          const std::uint32_t way = turning_.way(turning_.turned(turning_.undoing(guest.pose), pose));
          const Point moved = Join{0, 0, way, 0, 0}.carry(turning_, guest.spot);
          Support& support = joins[{host.patch, guest.patch, way, spot.x - moved.x, spot.y - moved.y}];
          support = {support.seams + 1, support.lead + lead};
        }
      }
    }
    return joins;
  }

  [[nodiscard]] bool fits(const Join& join, Support support) const {
    int touching = 0;
    for (const Point own : patches_[join.guest].spots) {
      const Point spot = join.carry(turning_, own);
      if (is_filled(join.host, spot)) return false;
      for (int side = 0; side < sides; ++side) touching += is_filled(join.host, beside(spot, side)) ? 1 : 0;
    }
    return 2 * support.seams >= touching;
  }

  const Matches& matches_;
  Turning turning_;
  std::vector<Place> places_;  // by piece
  std::vector<Patch> patches_;
  std::set<std::array<int, 3>> filled_;  // patch and spot
};

}  // namespace

Matches::Matches(const Tiles& tiles, Turning ways, std::optional<int> gap, int threads) : turning(ways) {
  constexpr int training_steps = 300, kept = 3, plainly_wrong = Seams::even * 5 / 4;
  const std::unique_ptr<Device> cpu = open_cpu(threads);
  BorderCache cache{tiles, turning};
  const Measure measure = choose_measure(cache, true, gap);
  Training training = measure == Measure::learned ? find_damage(cache, gap) : Training{};
  training.steps = training_steps;
  const Borders& borders = cache.by(measure, training);
  const bool dense = borders.poses <= 2048 || measure == Measure::learned;
  SeamTables tables(*cpu, borders,
                    {.grid = {tiles.count(), 1},
                     .dense = dense,
                     .margin_costs = dense ? margin_costs(tiles, turning) : std::vector<std::uint16_t>()});
  tables.build_alone();
  const std::vector<Pose> candidates = tables.candidates().read();
  for (std::size_t side = 0; side < std::size_t{borders.poses} * sides; ++side) {
    std::vector<Match>& list = lists.emplace_back();
    const Pose* const listed = &candidates[side * 2 * Seams::shortlist];
    for (int rank = 0; rank < kept && listed[rank] < borders.poses; ++rank)
      list.push_back({listed[rank], plainly_wrong - listed[Seams::shortlist + rank]});
  }
}

std::vector<Patch> find_patches(const Matches& matches) {
  constexpr int most_rounds = 32;
  Patchwork patchwork(matches);
  for (int round = 0; round < most_rounds && patchwork.join_some(); ++round) {
  }
  std::vector<Patch> patches = patchwork.patches();
  std::erase_if(patches, [](const Patch& patch) { return patch.poses.empty(); });
  std::ranges::stable_sort(patches, std::greater(), [](const Patch& patch) { return patch.poses.size(); });
  return patches;
}

}  // namespace evo::jigsaw
