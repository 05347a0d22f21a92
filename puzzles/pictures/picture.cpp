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
  if (format.channels == 3)
    return {std::uint16_t(channel(2)), std::uint16_t(channel(1)), std::uint16_t(channel(0))};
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

Picture Picture::turned(int quarters) const {
  if (quarters % 4 == 0) return *this;
  Picture next = blank({size.height, size.width}, format);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      std::memcpy(&next.pixels[next.offset({size.height - 1 - y, x})], &pixels[offset({x, y})], format.bytes());
    }
  }
  return next.turned(quarters - 1);
}

Picture Picture::mirrored() const {
  Picture next = blank(size, format);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      std::memcpy(&next.pixels[offset({size.width - 1 - x, y})], &pixels[offset({x, y})], format.bytes());
  }
  return next;
}

Picture Picture::widened(PixelFormat wider) const {
  if (wider == format) return *this;
  Picture wide{size, wider, {}};
  const std::size_t sample = format.bits / 8;
  for (std::size_t pixel = 0; pixel < pixels.size(); pixel += format.bytes()) {
    for (int channel = 0; channel < wider.channels; ++channel) {
      const bool new_alpha = channel == 3 && format.channels < 4;
      const std::size_t from = pixel + (format.channels == 1 ? 0 : channel * sample);
      // A byte written twice is its level in 16 bits.
      for (int byte = 0; byte < wider.bits / 8; ++byte)
        wide.pixels += new_alpha ? '\xFF' : pixels[from + byte % sample];
    }
  }
  return wide;
}

void Picture::paste(const Picture& part, Point corner) {
  for (int y = 0; y < part.size.height; ++y) {
    std::memcpy(&pixels[offset({corner.x, corner.y + y})], &part.pixels[part.offset({0, y})],
                part.size.width * format.bytes());
  }
}

}  // namespace evo
