// The cost of an arrangement, worked out plainly from the borders. docs/jigsaw.md states the formula.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "kernels/jigsaw/jigsaw.h"
#include "puzzles/jigsaw/network_rules.h"

namespace evo::jigsaw {

class Rules {
 public:
  // `rivals` claims, for each pose and side, the two least dissimilar poses. With it the rules take linear time.
  // Dense tables must have found the very best, so a few sides are searched in full, and BrokenRule is thrown if
  // the claim fails. Without `rivals`, all sides are searched. `weights` are the learned measure's.
  Rules(Borders borders, Options options, std::span<const Pose> rivals = {}, std::span<const float> weights = {});

  // `second` lies east of `first` (axis 0) or south of it (axis 1).
  [[nodiscard]] std::uint32_t seam_cost(int axis, int first, int second) const;

  // How unlike the two pieces are, against their best other matches: under 1 is better than any rival.
  [[nodiscard]] float doubt(int axis, int first, int second) const;

  // Throws BrokenRule unless every piece is used once, and every pin holds.
  [[nodiscard]] Cost cost(std::span<const Pose> cells) const;

 private:
  using Vector = std::array<float, 3>;
  using Matrix = std::array<Vector, 3>;

  struct Border {
    std::span<const BorderPlace> places;
    Matrix levels;
    Matrix slopes;
    std::array<float, 2> least_two;
  };

  [[nodiscard]] Border border_of(int pose, int side) const;
  [[nodiscard]] Matrix whitening(const std::vector<Vector>& samples) const;
  static float surprise(const Border& host, const Border& guest);
  static float distance(const Border& one, const Border& other);
  [[nodiscard]] float dissimilarity(int pose, int side, int other) const;

  // With `other` on that side of `pose`: one more than their dissimilarity, to 12 significant bits; or the
  // network's raw cost.
  [[nodiscard]] float raw_cost(int pose, int side, int other) const;
  [[nodiscard]] std::array<float, 2> search_rivals(int pose, int side) const;
  void check_legal(std::span<const Pose> cells) const;

  Borders all_;
  Options options_;
  int poses_;
  int ways_;
  std::vector<std::array<Border, sides>> borders_;
  std::optional<NetworkRules> network_;
};

}  // namespace evo::jigsaw
