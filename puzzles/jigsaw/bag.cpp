// Each of the largest patches stands for a picture. The others join the one that their pieces match best, among
// those that still have room for them.
#include "puzzles/jigsaw/bag.h"

#include <algorithm>

namespace evo::jigsaw {
namespace {

int cells_round(const std::vector<Point>& spots) {
  const auto extent = [&](int Point::* axis) {
    const auto [low, high] = std::ranges::minmax(spots, {}, axis);
    return high.*axis - low.*axis + 1;
  };
  return extent(&Point::x) * extent(&Point::y);
}

// By heap, how well the patch's pieces match its pieces.
std::vector<double> affinities(const Matches& matches, const Patch& patch, const std::vector<int>& heap_of,
                               int heaps) {
  std::vector<double> totals(heaps);
  for (const std::uint32_t pose : patch.poses) {
    for (int side = 0; side < sides; ++side) {
      for (const auto [other, lead] : matches.on(pose, side)) {
        if (const int heap = heap_of[matches.turning.piece(other)]; heap >= 0) totals[heap] += std::max(lead, 1);
      }
    }
  }
  return totals;
}

}  // namespace

std::vector<Heap> separate(const Matches& matches, int pictures) {
  constexpr std::size_t least_picture = 4, least_share_of_largest = 5;
  constexpr double without_room = 0.1;
  const std::vector<Patch> patches = find_patches(matches);
  const std::size_t least =
      pictures != 0 ? 2 : std::max(least_picture, patches[0].poses.size() / least_share_of_largest);
  const auto large = static_cast<int>(
      std::ranges::count_if(patches, [&](const Patch& patch) { return patch.poses.size() >= least; }));
  const int count = std::max(pictures != 0 ? std::min(pictures, large) : large, 1);

  std::vector<Heap> heaps(count);
  std::vector<int> heap_of(matches.pieces(), -1), room(count);
  const auto add = [&](const Patch& patch, int heap) {
    for (const std::uint32_t pose : patch.poses) heap_of[matches.turning.piece(pose)] = heap;
    room[heap] -= static_cast<int>(patch.poses.size());
  };
  for (int heap = 0; heap < count; ++heap) {
    heaps[heap].patch = patches[heap].spots;
    room[heap] = cells_round(patches[heap].spots);
    add(patches[heap], heap);
  }
  // A patch that matches none yet waits for those that do; at the last it goes where there is most room.
  constexpr int passes = 8;
  for (int pass = 1; pass <= passes; ++pass) {
    for (const Patch& patch : patches) {
      if (heap_of[matches.turning.piece(patch.poses[0])] >= 0) continue;
      std::vector<double> totals = affinities(matches, patch, heap_of, count);
      for (int heap = 0; heap < count; ++heap) totals[heap] *= room[heap] > 0 ? 1 : without_room;
      const auto best = std::ranges::max_element(totals);
      if (*best > 0) add(patch, static_cast<int>(best - totals.begin()));
      if (*best == 0 && pass == passes)
        add(patch, static_cast<int>(std::ranges::max_element(room) - room.begin()));
    }
  }
  for (int piece = 0; piece < matches.pieces(); ++piece) heaps[heap_of[piece]].pieces.push_back(piece);
  std::ranges::sort(heaps, {}, [](const Heap& heap) { return heap.pieces.front(); });
  return heaps;
}

}  // namespace evo::jigsaw
