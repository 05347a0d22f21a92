// Colouring a board's seams at random, and cutting it up.
#include "puzzles/eternity/generate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernels/device/random.h"
#include "puzzles/eternity/rules.h"

namespace evo::eternity {
namespace {

constexpr int most_repairs = 2000;

// A solved board, whose pieces are its cells.
class Colouring {
 public:
  Colouring(int width, int height, Palette palette, Random& random) : width_(width), cells_(width * height) {
    for (int cell = 0; cell < width * height; ++cell) {
      const int row = cell / width;
      const int column = cell % width;
      if (column + 1 < width) (row == 0 || row == height - 1 ? frame_ : inner_).push_back({cell, east});
      if (row + 1 < height) (column == 0 || column == width - 1 ? frame_ : inner_).push_back({cell, south});
    }
    deal(frame_, 1, palette.frame, random);
    deal(inner_, 1 + palette.frame, palette.inner, random);
  }

  [[nodiscard]] const std::vector<Edges>& cells() const { return cells_; }

  // Swaps a seam of a look-alike with another of its kind, unless that makes more of them.
  void separate_look_alikes(Random& random) {
    std::vector<int> alike = look_alikes();
    for (int repair = 0; repair < most_repairs && !alike.empty(); ++repair) {
      const int cell = alike[random.below(alike.size())];
      const int side = static_cast<int>(random.below(sides));
      if (cells_[cell][side] == rim) continue;
      const Seam seam =
          std::array<Seam, sides>{{{cell - width_, south}, {cell, east}, {cell, south}, {cell - 1, east}}}[side];
      const std::vector<Seam>& kind = std::ranges::count(frame_, seam) != 0 ? frame_ : inner_;
      const Seam other = kind[random.below(kind.size())];
      exchange(seam, other);
      if (std::vector<int> now = look_alikes(); now.size() <= alike.size()) {
        alike = std::move(now);
      } else {
        exchange(seam, other);
      }
    }
  }

 private:
  void paint(Seam seam, Colour colour) {
    cells_[seam.cell][seam.side] = colour;
    (seam.side == east ? cells_[seam.cell + 1][west] : cells_[seam.cell + width_][north]) = colour;
  }

  void deal(std::vector<Seam>& seams, int first, int colours, Random& random) {
    shuffle(seams.data(), seams.size(), random);
    for (int at = 0; at < std::ssize(seams); ++at) paint(seams[at], first + at % colours);
  }

  void exchange(Seam one, Seam other) {
    const Colour colour = cells_[one.cell][one.side];
    paint(one, cells_[other.cell][other.side]);
    paint(other, colour);
  }

  // The cells whose piece is another's, or its own half turn.
  [[nodiscard]] std::vector<int> look_alikes() const {
    std::vector<std::pair<Edges, int>> pieces;
    pieces.reserve(cells_.size());
    for (const Edges& piece : cells_) {
      pieces.emplace_back(std::min({piece, turned(piece, 1), turned(piece, 2), turned(piece, 3)}), pieces.size());
    }
    std::ranges::sort(pieces);
    std::vector<int> alike;
    for (std::size_t at = 0; at < pieces.size(); ++at) {
      const auto& [piece, cell] = pieces[at];
      if (piece == turned(piece, 2) || (at > 0 && piece == pieces[at - 1].first)) alike.push_back(cell);
    }
    return alike;
  }

  int width_;
  std::vector<Edges> cells_;
  std::vector<Seam> frame_;
  std::vector<Seam> inner_;
};

}  // namespace

// The ways to lay each kind of piece, times the chance that all their sides match, come to one. An inner piece
// answers for two inner seams, and a frame piece for one frame seam and, unless it is a corner, half an inner one.
Palette hardest_palette(int width, int height) {
  const double inner_pieces = (width - 2) * (height - 2);
  const double edge_pieces = 2 * (width + height - 4);
  const double log_inner = (std::lgamma(inner_pieces + 1) + inner_pieces * std::log(4)) / (2 * inner_pieces);
  const double log_frame =
      (std::lgamma(edge_pieces + 1) + std::log(24) - edge_pieces / 2 * log_inner) / (edge_pieces + 4);
  const auto count = [](double logarithm) {
    return std::max(2, static_cast<int>(std::lround(std::exp(logarithm))));
  };
  return {count(log_frame), count(log_inner)};
}

Generated generate(int width, int height, std::uint64_t seed, Palette palette) {
  Random random({.seed = seed});
  Colouring colouring(width, height, palette, random);
  colouring.separate_look_alikes(random);

  const Board blank(colouring.cells().size(), empty);
  Generated made{{width, height, {}, blank}, blank};
  std::vector<int> cells(blank.size());
  std::iota(cells.begin(), cells.end(), 0);
  shuffle(cells.data(), cells.size(), random);
  for (const int cell : cells) {
    const int turns = static_cast<int>(random.below(sides));
    made.solution[cell] = placement(static_cast<int>(made.instance.pieces.size()), turns);
    made.instance.pieces.push_back(turned(colouring.cells()[cell], sides - turns));
  }
  return made;
}

Generated generate(int width, int height, std::uint64_t seed) {
  return generate(width, height, seed, hardest_palette(width, height));
}

}  // namespace evo::eternity
