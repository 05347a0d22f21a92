// The largest patch spans the picture at least one way, and the grid is the one that holds it tightly, with the
// fewest holes.
#include "puzzles/jigsaw/grid_size.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace evo::jigsaw {
namespace {

// How a patch lies along one axis.
class Span {
 public:
  Span(const std::vector<Point>& patch, int Point::* axis) {
    const auto [low, high] = std::ranges::minmax(patch, {}, axis);
    before_.resize(high.*axis - low.*axis + 2);
    for (const Point& spot : patch) ++before_[spot.*axis - low.*axis + 1];
    std::partial_sum(before_.begin(), before_.end(), before_.begin());
  }

  [[nodiscard]] int slack(int lines) const { return std::max(lines - length(), 0); }

  // The fewest pieces that so many lines leave out.
  [[nodiscard]] int left_out(int lines) const {
    int least = lines < length() ? before_.back() : 0;
    for (int first = 0; first + lines <= length(); ++first) {
      least = std::min(least, before_.back() - (before_[first + lines] - before_[first]));
    }
    return least;
  }

 private:
  [[nodiscard]] int length() const { return static_cast<int>(before_.size()) - 1; }

  std::vector<int> before_;  // by line, the pieces on earlier ones
};

std::vector<Grid> possible_grids(int count) {
  std::vector<Grid> grids;
  for (int columns = 1; columns <= count; ++columns) {
    for (Grid grid{columns, divide_up(count, columns)}; grid.cells() <= count + count / 10 + 1; ++grid.rows)
      grids.push_back(grid);
  }
  return grids;
}

// The logarithm of the picture's width over its height.
double aspect_of(const Tiles& tiles, Grid grid) {
  return std::log(1.0 * grid.columns * tiles.piece_size().width / (1.0 * grid.rows * tiles.piece_size().height));
}

}  // namespace

Grid provisional_grid(const Tiles& tiles) {
  constexpr int slender = 16;
  const auto [width, height] = tiles.piece_size();
  const auto side = static_cast<int>(std::ceil(std::sqrt(tiles.count())));
  const int columns = height >= slender * width ? tiles.count() : width >= slender * height ? 1 : side;
  return {columns, divide_up(tiles.count(), columns)};
}

Grid grid_like(const Tiles& tiles, Size picture) {
  return std::ranges::min(possible_grids(tiles.count()), {}, [&](Grid grid) {
    const double holes = 1 - static_cast<double>(tiles.count()) / grid.cells();
    return std::abs(aspect_of(tiles, grid) - std::log(1.0 * picture.width / picture.height)) + holes;
  });
}

FoundGrid find_grid(const Tiles& tiles, Turning turning, const std::vector<Point>& patch) {
  constexpr int slender = 4;  // the least length of a strip, in widths
  constexpr double per_piece_left_out = 2, per_spare_line = 2, per_hole = 0.5, per_oblong = 1, close = 1.5;
  const int count = tiles.count();
  const auto [width, height] = tiles.piece_size();
  if (std::ssize(patch) < std::max(count / 2, 4)) {
    if (height >= slender * width) return {{count, 1}, {}};
    if (width >= slender * height) return {{1, count}, {}};
  }

  const Span across(patch, &Point::x);
  const Span down(patch, &Point::y);
  const double trust = std::min(1.0, 4.0 * static_cast<double>(patch.size() - 1) / count);
  std::vector<std::pair<double, Grid>> faults;
  for (const Grid grid : possible_grids(count)) {
    faults.emplace_back(per_piece_left_out * (across.left_out(grid.columns) + down.left_out(grid.rows)) +
                            per_spare_line * trust * std::min(across.slack(grid.columns), down.slack(grid.rows)) +
                            per_hole * (grid.cells() - count) + per_oblong * std::abs(aspect_of(tiles, grid)),
                        grid);
  }
  std::ranges::stable_sort(faults, {}, &std::pair<double, Grid>::first);

  // Squares that may turn leave it open which way the picture stands, and most are wider than high.
  const auto standing = [&](Grid grid) {
    return turning.step_bits() == 2 && grid.rows > grid.columns ? Grid{grid.rows, grid.columns} : grid;
  };
  FoundGrid found{standing(faults[0].second), {}};
  for (const auto& [fault, grid] : faults) {
    if (!found.rival && fault < faults[0].first + close && standing(grid) != found.grid) {
      found.rival = standing(grid);
    }
  }
  return found;
}

}  // namespace evo::jigsaw
