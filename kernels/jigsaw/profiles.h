// What each side of a piece expects of a neighbour, and what it offers one: in full, and as a sketch.
#pragma once

#include "kernels/jigsaw/borders.h"

namespace evo::jigsaw {

// A lower triangular matrix that turns a difference of colours into three of unit variance.
struct Whitener {
  float y_y, cb_y, cb_cb, cr_y, cr_cb, cr_cr;

  // The L1 length of the whitened difference.
  [[nodiscard]] EVO_BOTH float surprise(Colour d) const {
    return __builtin_fabsf(y_y * d.y) + __builtin_fabsf(cb_y * d.y + cb_cb * d.cb) +
           __builtin_fabsf(cr_y * d.y + cr_cb * d.cb + cr_cr * d.cr);
  }
};

// One side of one pose. Its floats are `pitch` apart:
//   whitener of levels (6) | whitener of slopes (6) | for each place on the seam: expected (3), offered (3)
class Profile {
 public:
  static constexpr int block = 32;
  static constexpr int header = 12;
  static constexpr int per_place = 6;

  // Levels are the colours along a seam, and slopes the differences between one place and the next.
  enum Layer : std::uint8_t { levels, slopes };

  EVO_BOTH Profile(float* first, int pitch) : first_(first), pitch_(pitch) {}

  // The profile of the pose `lane` places on in the same block.
  [[nodiscard]] EVO_BOTH Profile beside(int lane) const { return {first_ + lane, pitch_}; }

  [[nodiscard]] EVO_BOTH Colour expected(int place) const { return colour(header + place * per_place); }
  [[nodiscard]] EVO_BOTH Colour offered(int place) const { return colour(header + place * per_place + 3); }
  [[nodiscard]] EVO_BOTH Whitener whitener(Layer layer) const {
    const Colour a = colour(layer * 6);
    const Colour b = colour(layer * 6 + 3);
    return {a.y, a.cb, a.cr, b.y, b.cb, b.cr};
  }

  EVO_BOTH void set_place(int place, Colour expected, Colour offered) const {
    store(header + place * per_place, expected);
    store(header + place * per_place + 3, offered);
  }
  EVO_BOTH void set_whitener(Layer layer, const Whitener& w) const {
    store(layer * 6, {w.y_y, w.cb_y, w.cb_cb});
    store(layer * 6 + 3, {w.cr_y, w.cr_cb, w.cr_cr});
  }

 private:
  [[nodiscard]] EVO_BOTH float& at(std::ptrdiff_t field) const { return first_[field * pitch_]; }
  [[nodiscard]] EVO_BOTH Colour colour(std::ptrdiff_t field) const {
    return {at(field), at(field + 1), at(field + 2)};
  }
  EVO_BOTH void store(std::ptrdiff_t field, Colour colour) const {
    at(field) = colour.y;
    at(field + 1) = colour.cb;
    at(field + 2) = colour.cr;
  }

  float* first_;
  int pitch_;
};

// To compare all pairs, the poses of a block are interleaved, a lane to each; to compare one pair at a time, each
// side is contiguous. The last block is filled up with copies of the last pose.
struct Profiles {
  std::uint32_t poses = 0;
  Perimeter perimeter;
  float* data = nullptr;

  [[nodiscard]] EVO_BOTH std::uint32_t blocks() const { return divide_up<std::uint32_t>(poses, Profile::block); }
  [[nodiscard]] std::size_t floats() const { return start(blocks(), 0) * Profile::block; }

  [[nodiscard]] EVO_BOTH Profile of_block(std::uint32_t block, int side) const {
    return {data + start(block, side) * Profile::block, Profile::block};
  }
  [[nodiscard]] EVO_BOTH Profile interleaved(std::uint32_t pose, int side) const {
    return of_block(pose / Profile::block, side).beside(static_cast<int>(pose % Profile::block));
  }
  [[nodiscard]] EVO_BOTH Profile contiguous(std::uint32_t pose, int side) const {
    return {data + start(pose, side), 1};
  }

 private:
  [[nodiscard]] EVO_BOTH std::size_t start(std::size_t item, int side) const {
    return (item * sides + side) * Profile::header + perimeter.start(item, side) * Profile::per_place;
  }
};

// The mean colours of stretches of a side, in one cache line. Comparing two is some fifty times cheaper than
// comparing profiles, and good enough to say which pairs deserve that.
struct alignas(64) Sketch {
  static constexpr int lumas = 16;
  static constexpr int chromas = 8;  // of each kind
  static constexpr int size = lumas + 2 * chromas;

  std::int16_t values[size];

  // One term of a distance, capped so that all of them add up in 16 bits.
  EVO_BOTH static std::uint16_t gap(std::int16_t a, std::int16_t b) {
    const auto difference = static_cast<std::int16_t>(a - b);
    return smaller<std::int16_t>(static_cast<std::int16_t>(__builtin_abs(difference)), 0xFFFF / size);
  }

  [[nodiscard]] EVO_BOTH std::uint16_t distance(const Sketch& other) const {
    std::uint16_t total = 0;
    for (int i = 0; i < size; ++i) total += gap(values[i], other.values[i]);
    return total;
  }
};

}  // namespace evo::jigsaw
