// Reading and moving pixels.
#include "puzzles/pictures/picture.h"

#include <cstring>

namespace evo {

std::array<std::uint16_t, 3> Picture::colour(Point at) const {
  constexpr std::uint32_t full = 0xFFFF;
  const char* const pixel = &pixels[offset(at)];
  const auto channel = [&](std::ptrdiff_t index) -> std::uint32_t {
    if (format.bits == 8) return static_cast<std::uint8_t>(pixel[index]) * (full / 0xFF);
    std::uint16_t value = 0;
    std::memcpy(&value, pixel + 2 * index, sizeof value);
    return value;
  };
  const std::uint32_t alpha = format.channels == 4 ? channel(3) : full;
  const auto seen = [&](int index) {
    return static_cast<std::uint16_t>(channel(format.channels == 1 ? 0 : index) * alpha / full);
  };
  return {seen(2), seen(1), seen(0)};
}

Picture Picture::crop(Point corner, Size part) const {
  Picture cropped = blank(part, format);
  for (int y = 0; y < part.height; ++y) {
    std::memcpy(&cropped.pixels[cropped.offset({0, y})], &pixels[offset({corner.x, corner.y + y})],
                part.width * format.bytes());
  }
  return cropped;
}

void Picture::paste(const Picture& part, Point corner) {
  for (int y = 0; y < part.size.height; ++y) {
    std::memcpy(&pixels[offset({corner.x, corner.y + y})], &part.pixels[part.offset({0, y})],
                part.size.width * format.bytes());
  }
}

}  // namespace evo
