// A picture in memory, with its pixels as they were in the file.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace evo {

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

struct Point {
  int x = 0;
  int y = 0;
};

struct PixelFormat {
  int channels = 3;  // grey; blue, green and red; or those and alpha
  int bits = 8;      // or 16

  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(channels * bits / 8); }
  [[nodiscard]] bool valid() const {
    return (channels == 1 || channels == 3 || channels == 4) && (bits == 8 || bits == 16);
  }

  bool operator==(const PixelFormat&) const = default;
};

struct Picture {
  Size size;
  PixelFormat format;
  std::string pixels;  // row by row, with no padding

  static Picture blank(Size size, PixelFormat format = {}) {
    return {size, format, std::string(format.bytes() * size.width * size.height, '\0')};
  }

  [[nodiscard]] std::size_t offset(Point at) const {
    return (static_cast<std::size_t>(at.y) * size.width + at.x) * format.bytes();
  }

  // Red, green and blue from 0 to 65535, as seen against black.
  [[nodiscard]] std::array<std::uint16_t, 3> colour(Point at) const;

  [[nodiscard]] Picture crop(Point corner, Size part) const;

  // By so many quarter turns, clockwise.
  [[nodiscard]] Picture turned(int quarters) const;

  // From left to right.
  [[nodiscard]] Picture mirrored() const;

  // The same to the eye, in a format with at least as many channels and bits.
  [[nodiscard]] Picture widened(PixelFormat wider) const;

  // `part` has this picture's format, and lies within it.
  void paste(const Picture& part, Point corner);

  bool operator==(const Picture&) const = default;
};

using Rgb = std::uint32_t;  // 0xRRGGBB

// What is to be drawn: shapes in their order, and then labels. Points lie at the corners of pixels.
struct Scene {
  struct Shape {
    std::vector<Point> corners;
    Rgb fill;
  };
  struct Label {
    Point centre;
    std::string text;
    int height;
    Rgb ink;
  };

  std::vector<Shape> shapes;
  std::vector<Label> labels;
};

}  // namespace evo
