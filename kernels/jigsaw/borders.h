// Pieces, the ways in which they may lie, and all that a search sees of them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "kernels/jigsaw/network.h"

namespace evo::jigsaw {

// Clockwise. The low bit is the axis: 0 across, 1 down.
enum Side : std::uint8_t { east, south, west, north };
inline constexpr int sides = 4;

EVO_BOTH constexpr int opposite(int side) { return side ^ 2; }
EVO_BOTH constexpr int axis_of(int side) { return side & 1; }

// A piece lying one way: its number, and then the `Turning::bits` of its way.
using Pose = std::uint16_t;

// A way is some clockwise steps, of half a turn or a quarter. Where pieces may be mirrored, a bit above the steps
// says that the piece was first flipped from left to right.
struct Turning {
  int bits = 0;
  bool mirrors = false;

  [[nodiscard]] EVO_BOTH int step_bits() const { return bits - int{mirrors}; }
  [[nodiscard]] EVO_BOTH std::uint32_t ways() const { return 1U << bits; }
  [[nodiscard]] EVO_BOTH std::uint32_t piece(std::uint32_t pose) const { return pose >> bits; }
  [[nodiscard]] EVO_BOTH std::uint32_t way(std::uint32_t pose) const { return pose & (ways() - 1); }
  [[nodiscard]] EVO_BOTH bool mirrored(std::uint32_t pose) const { return (pose & mirror_bit()) != 0; }
  [[nodiscard]] EVO_BOTH int quarters(std::uint32_t pose) const {
    return static_cast<int>(pose << (2 - step_bits()) & 3);
  }
  [[nodiscard]] EVO_BOTH std::uint32_t pose(std::uint32_t piece, int quarters = 0, bool mirrored = false) const {
    return piece << bits | (mirrored ? mirror_bit() : 0) | quarters >> (2 - step_bits());
  }

  // The pose, moved further as the way of `by` moves a piece; and the way that undoes that.
  [[nodiscard]] EVO_BOTH std::uint32_t turned(std::uint32_t pose, std::uint32_t by) const {
    const std::uint32_t steps = (1U << step_bits()) - 1;
    return ((pose & ~steps) ^ (by & mirror_bit())) | ((mirrored(by) ? by - pose : by + pose) & steps);
  }
  [[nodiscard]] EVO_BOTH std::uint32_t undoing(std::uint32_t by) const {
    return mirrored(by) ? by : -by & ((1U << step_bits()) - 1);
  }

  // Where one of a piece's own sides lies in a pose, and the reverse.
  [[nodiscard]] EVO_BOTH int side_of(std::uint32_t pose, int own_side) const {
    return ((mirrored(pose) ? west - own_side : own_side) + quarters(pose)) & 3;
  }
  [[nodiscard]] EVO_BOTH int own_side(std::uint32_t pose, int side) const {
    return (mirrored(pose) ? west - side + quarters(pose) : side - quarters(pose)) & 3;
  }

  bool operator==(const Turning&) const = default;

 private:
  [[nodiscard]] EVO_BOTH std::uint32_t mirror_bit() const { return std::uint32_t{mirrors} << step_bits(); }
};

// Luma and two chromas, from 0 to 255 or as wide; or the three channels of a paper's colour space.
struct Colour {
  float y, cb, cr;

  EVO_BOTH friend Colour operator+(Colour a, Colour b) { return {a.y + b.y, a.cb + b.cb, a.cr + b.cr}; }
  EVO_BOTH friend Colour operator-(Colour a, Colour b) { return {a.y - b.y, a.cb - b.cb, a.cr - b.cr}; }
  EVO_BOTH friend Colour operator*(Colour a, float k) { return {a.y * k, a.cb * k, a.cr * k}; }
};

// The places round a piece, side after side.
struct Perimeter {
  int height = 0;
  int width = 0;

  [[nodiscard]] EVO_BOTH int length(int side) const { return axis_of(side) == 0 ? height : width; }

  // How many places come before a side, when whole perimeters are laid end to end.
  [[nodiscard]] EVO_BOTH std::size_t start(std::size_t item, int side) const {
    return (2 * item + side / 2) * (height + width) + axis_of(side) * height;
  }
};

struct Metric {
  bool euclidean = false;  // the papers' distance between edge pixels, with no whitening and no rivals
  float luma_floor = 0;    // variances added, so that a flat border is not infinitely sure
  float chroma_floor = 0;
  bool learned = false;  // a network's costs, which are logarithms: a rival's is subtracted, not divided by
};

struct BorderPlace {
  Colour edge;
  Colour gradient;  // outwards
};

struct Borders {
  std::uint32_t poses = 0;
  Turning turning;
  Perimeter perimeter;
  Metric metric;
  std::vector<BorderPlace> places;                // by puzzle, pose and side; left to right or top to bottom
  std::shared_ptr<const TrainingSet> training{};  // in their stead, for the learned measure

  // Or the user's own dissimilarities, from 0 up: by axis, the west or north pose, and the east or south one.
  std::shared_ptr<const std::vector<float>> given{};
};

}  // namespace evo::jigsaw
