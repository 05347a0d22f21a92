// The cost of an arrangement, worked out plainly from the pixels. docs/jigsaw.md states the formula.
#pragma once

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

class Rules {
 public:
  // `rivals` claims, for each piece and side, the two least dissimilar pieces. With it the rules take linear time:
  // a few sides are searched in full to test the claim, and BrokenRule is thrown if it fails. Without, all are.
  explicit Rules(const Tiles& tiles, std::span<const Piece> rivals = {});

  // `second` lies east of `first` (axis 0) or south of it (axis 1). 256 is a seam as good as its best rival.
  [[nodiscard]] std::uint32_t seam_cost(int axis, int first, int second) const;

  // Throws BrokenRule unless every piece is used once.
  [[nodiscard]] Cost cost(std::span<const Piece> order) const;

 private:
  using Colour = std::array<float, 3>;
  using Matrix = std::array<Colour, 3>;

  struct Border {
    std::vector<Colour> edge;
    std::vector<Colour> gradient;
    Matrix levels;
    Matrix slopes;
  };

  static Border border_of(const Picture& piece, int side);
  static Matrix whitening(const std::vector<Colour>& samples);
  static float surprise(const Border& host, const Border& guest);

  // With `other` on that side of `piece`: one more than their dissimilarity, to 12 significant bits.
  [[nodiscard]] float raw_cost(int piece, int side, int other) const;
  [[nodiscard]] std::array<float, 2> search_rivals(int piece, int side) const;

  Grid grid_;
  std::vector<std::array<Border, sides>> borders_;
  std::vector<std::array<std::array<float, 2>, sides>> least_two_;
};

}  // namespace evo::jigsaw
