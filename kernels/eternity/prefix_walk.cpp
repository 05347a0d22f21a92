// Plain backtracking on the host. It makes about one placement in a thousand of a count's.
#include "kernels/eternity/prefix_walk.h"

#include <algorithm>
#include <climits>

#include "kernels/eternity/candidate_tables.h"

namespace evo::eternity {

PrefixWalk::PrefixWalk(const Instance& instance, const Route& route, std::uint32_t seed)
    : instance_(instance), route_(route), colours_(colour_count(instance)), depths_(instance.cells(), INT_MAX) {
  std::vector<int> pieces = loose_pieces(instance, std::vector(instance.cells(), true));
  std::ranges::sort(pieces, {}, [&](int piece) { return hash(seed, piece); });
  std::map<CellKind, std::size_t> known;
  for (int depth = 0; depth < instance.cells(); ++depth) {
    const auto [kind, is_new] = known.try_emplace(kind_of_cell(instance, route, depth), lists_.size());
    kinds_.push_back(kind->second);
    if (!is_new) continue;
    lists_.emplace_back(colours_ * colours_);
    for (const Placement placed : placements_at(instance, route, depth, pieces)) {
      const Edges colours = colours_inward(instance, route.stops[depth].rims, placed);
      lists_.back()[colours[route.behind] * colours_ + colours[route.below]].push_back(placed);
    }
  }
}

const PrefixWalk::List& PrefixWalk::list_at(std::size_t depth) const {
  const auto shown = [&](int from, int side) {
    return from == Route::outside ? rim : instance_.colour(opening_[from], side);
  };
  const Route::Stop& stop = route_.stops[depth];
  return lists_[kinds_[depth]][shown(stop.behind, route_.ahead()) * colours_ + shown(stop.below, route_.above())];
}

void PrefixWalk::seek(std::span<const std::uint16_t> cursor) {
  cursor_.assign(cursor.begin(), cursor.end());
  opening_.clear();
  std::ranges::fill(depths_, INT_MAX);
  for (int depth = 0; depth + 1 < std::ssize(cursor); ++depth)
    depths_[piece_of(opening_.emplace_back(list_at(depth).at(cursor[depth])))] = depth;
}

bool PrefixWalk::step(int length) {
  while (!cursor_.empty()) {
    const int depth = static_cast<int>(cursor_.size()) - 1;
    opening_.resize(depth);
    const List& list = list_at(depth);
    std::uint16_t& next = cursor_.back();
    while (next < list.size() && depths_[piece_of(list[next])] != INT_MAX) ++next;
    if (next < list.size()) {
      opening_.push_back(list[next]);
      if (depth + 1 == length) return ++next, true;
      depths_[piece_of(opening_.back())] = depth;
      cursor_.push_back(0);
      return false;
    }
    cursor_.pop_back();
    if (depth == 0) break;
    depths_[piece_of(opening_.back())] = INT_MAX;
    ++cursor_.back();
  }
  return false;
}

double PrefixWalk::share_done() const {
  double done = cursor_.empty() ? 1 : 0, branch = 1;
  for (int depth = 0; depth < std::ssize(cursor_); ++depth) {
    const List& list = list_at(depth);
    const auto is_free = [&](Placement placed) { return depths_[piece_of(placed)] >= depth; };
    branch /= std::max<double>(static_cast<double>(std::ranges::count_if(list, is_free)), 1);
    done += branch * static_cast<double>(std::count_if(list.begin(), list.begin() + cursor_[depth], is_free));
  }
  return done;
}

}  // namespace evo::eternity
