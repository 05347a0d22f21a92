// Value noise, in integers so that every machine makes the same picture.
#include "puzzles/jigsaw/sample.h"

#include "kernels/device/bits.h"

namespace evo::jigsaw {
namespace {

// Random levels from 0 to 255 on a lattice of this spacing, and straight slopes between them.
int smooth_noise(std::uint32_t key, Point at, int spacing) {
  const auto corner = [&](int right, int down) {
    return static_cast<int>(hash(hash(key, at.x / spacing + right), at.y / spacing + down) & 0xFF);
  };
  const int x = at.x % spacing;
  const int y = at.y % spacing;
  const auto along = [&](int down) { return corner(0, down) * (spacing - x) + corner(1, down) * x; };
  return (along(0) * (spacing - y) + along(1) * y) / (spacing * spacing);
}

}  // namespace

Picture clouds(Size size, std::uint64_t seed, int grain) {
  Picture picture = Picture::blank(size);
  for (int channel = 0; channel < 3; ++channel) {
    const auto key = static_cast<std::uint32_t>(hash64(seed, channel));
    for (Point at; at.y < size.height; ++at.y) {
      for (at.x = 0; at.x < size.width; ++at.x) {
        const int level = smooth_noise(key, at, 61) / 2 + smooth_noise(key + 1, at, 17) / 4 +
                          smooth_noise(key + 2, at, 5) / 8 + smooth_noise(key + 3, at, 1) * grain / 255;
        picture.pixels[picture.offset(at) + channel] = static_cast<char>(smaller(level, 255));
      }
    }
  }
  return picture;
}

}  // namespace evo::jigsaw
