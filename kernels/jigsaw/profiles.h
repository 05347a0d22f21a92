// What each side of a piece expects of a neighbour, and what it offers one, laid out for 32 pieces at a time.
#pragma once

#include "kernels/jigsaw/jigsaw.h"

namespace evo::jigsaw {

// YCbCr, each from 0 to 255.
struct Colour {
  float y, cb, cr;

  EVO_BOTH friend Colour operator+(Colour a, Colour b) { return {a.y + b.y, a.cb + b.cb, a.cr + b.cr}; }
  EVO_BOTH friend Colour operator-(Colour a, Colour b) { return {a.y - b.y, a.cb - b.cb, a.cr - b.cr}; }
  EVO_BOTH friend Colour operator*(Colour a, float k) { return {a.y * k, a.cb * k, a.cr * k}; }
};

// A lower triangular matrix that turns a difference of colours into three of unit variance.
struct Whitener {
  float y_y, cb_y, cb_cb, cr_y, cr_cb, cr_cr;

  // The L1 length of the whitened difference.
  [[nodiscard]] EVO_BOTH float surprise(Colour d) const {
    return __builtin_fabsf(y_y * d.y) + __builtin_fabsf(cb_y * d.y + cb_cb * d.cb) +
           __builtin_fabsf(cr_y * d.y + cr_cb * d.cb + cr_cr * d.cr);
  }
};

// One side of one piece. Its floats are `block` apart, with those of the block's other pieces between them:
//   whitener of levels (6) | whitener of slopes (6) | for each place on the seam: expected (3), offered (3)
class Profile {
 public:
  static constexpr int block = 32;
  static constexpr int header = 12;
  static constexpr int per_place = 6;

  // Levels are the colours along a seam, and slopes the differences between one place and the next.
  enum Layer : std::uint8_t { levels, slopes };

  EVO_BOTH explicit Profile(float* first) : first_(first) {}

  // The profile of the piece `lane` places on in the same block.
  [[nodiscard]] EVO_BOTH Profile beside(int lane) const { return Profile(first_ + lane); }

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
  [[nodiscard]] EVO_BOTH float& at(std::ptrdiff_t field) const { return first_[field * block]; }
  [[nodiscard]] EVO_BOTH Colour colour(std::ptrdiff_t field) const {
    return {at(field), at(field + 1), at(field + 2)};
  }
  EVO_BOTH void store(std::ptrdiff_t field, Colour colour) const {
    at(field) = colour.y;
    at(field + 1) = colour.cb;
    at(field + 2) = colour.cr;
  }

  float* first_;
};

// By block of pieces, then side. The last block is filled up with copies of the last piece.
struct Profiles {
  std::uint32_t pieces;
  int line_length;
  float* data = nullptr;

  [[nodiscard]] EVO_BOTH std::uint32_t blocks() const { return divide_up<std::uint32_t>(pieces, Profile::block); }
  [[nodiscard]] std::size_t floats() const { return start(blocks(), 0); }
  [[nodiscard]] EVO_BOTH Profile of_block(std::uint32_t block, int side) const {
    return Profile(data + start(block, side));
  }

 private:
  [[nodiscard]] EVO_BOTH std::size_t start(std::size_t block, int side) const {
    return (block * sides + side) * (Profile::header + line_length * Profile::per_place) * Profile::block;
  }
};

}  // namespace evo::jigsaw
