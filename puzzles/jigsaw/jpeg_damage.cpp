// A library's codec would do for the damage, but its pixels may differ from one machine to another, and a run's
// results may not. The tables and their scaling are the JPEG standard's and the Independent JPEG Group's.
#include "puzzles/jigsaw/jpeg_damage.h"

#include <algorithm>
#include <cmath>

namespace evo::jigsaw {
namespace {

using Line = std::array<float, jpeg_block>;
using Block = std::array<Line, jpeg_block>;

constexpr Block luma_steps{{{16, 11, 10, 16, 24, 40, 51, 61},
                            {12, 12, 14, 19, 26, 58, 60, 55},
                            {14, 13, 16, 24, 40, 57, 69, 56},
                            {14, 17, 22, 29, 51, 87, 80, 62},
                            {18, 22, 37, 56, 68, 109, 103, 77},
                            {24, 35, 55, 64, 81, 104, 113, 92},
                            {49, 64, 78, 87, 103, 121, 120, 101},
                            {72, 92, 95, 98, 112, 100, 103, 99}}};

Block steps_at(int quality, int colour) {
  constexpr int chroma_corner[4][4]{{17, 18, 24, 47}, {18, 21, 26, 66}, {24, 26, 56, 99}, {47, 66, 99, 99}};
  const int percent = quality < 50 ? 5000 / quality : 200 - 2 * quality;
  Block steps{};
  for (int v = 0; v < jpeg_block; ++v) {
    for (int u = 0; u < jpeg_block; ++u) {
      const int step = colour == 0          ? static_cast<int>(luma_steps[v][u])
                       : std::max(u, v) < 4 ? chroma_corner[v][u]
                                            : 99;
      steps[v][u] = static_cast<float>(std::clamp((step * percent + 50) / 100, 1, 255));
    }
  }
  return steps;
}

Block product(const Block& left, const Block& right) {
  Block sums{};
  for (int row = 0; row < jpeg_block; ++row) {
    for (int term = 0; term < jpeg_block; ++term) {
      for (int column = 0; column < jpeg_block; ++column)
        sums[row][column] += left[row][term] * right[term][column];
    }
  }
  return sums;
}

// The discrete cosine transform. Its factors are rounded, since maths libraries differ in their last bits.
struct Cosines {
  Block forward{}, inverse{};

  Cosines() {
    for (int u = 0; u < jpeg_block; ++u) {
      for (int x = 0; x < jpeg_block; ++x) {
        const double factor = std::cos((2 * x + 1) * u * M_PI / 16) * (u == 0 ? std::sqrt(0.125) : 0.5);
        forward[u][x] = inverse[x][u] = static_cast<float>(std::round(factor * 65536) / 65536);
      }
    }
  }

  [[nodiscard]] Block transform(const Block& block) const { return product(product(forward, block), inverse); }
  [[nodiscard]] Block restore(const Block& block) const { return product(product(inverse, block), forward); }
};

Block quantised(Block block, const Block& steps) {
  constexpr float rounder = 0x1.8p23F;  // a sum this large has no fraction
  for (int v = 0; v < jpeg_block; ++v) {
    for (int u = 0; u < jpeg_block; ++u)
      block[v][u] = (block[v][u] / steps[v][u] + rounder - rounder) * steps[v][u];
  }
  return block;
}

// In levels. Each value is the mean of a square of pixels, `scale` on a side.
Block block_at(const Plane& plane, int colour, Point corner, int scale) {
  const auto [width, height] = plane.size();
  const float share = 1 / (Pixel::per_level * static_cast<float>(scale * scale));
  Block block{};
  for (int y = 0; y < jpeg_block * scale; ++y) {
    const Pixel* const row = &plane.pixels[std::size_t{1} * std::clamp(corner.y + y, 0, height - 1) * width];
    for (int x = 0; x < jpeg_block * scale; ++x) {
      block[y >> (scale - 1)][x >> (scale - 1)] +=
          share * static_cast<float>(row[std::clamp(corner.x + x, 0, width - 1)].colours[colour]);
    }
  }
  return block;
}

void compress_colour(Plane& plane, int colour, const Block& steps, Point origin) {
  const Cosines cosines;
  const auto [width, height] = plane.size();
  const int scale = colour == 0 ? 1 : 2, side = jpeg_block * scale;
  const Point first{origin.x % side - 2 * side, origin.y % side - 2 * side};
  const int columns = (width - first.x) / side + 2, rows = (height - first.y) / side + 2;
  const std::ptrdiff_t pitch = std::ptrdiff_t{columns} * jpeg_block;
  std::vector<float> samples(pitch * rows * jpeg_block);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Block block = block_at(plane, colour, {first.x + column * side, first.y + row * side}, scale);
      for (int y = row * jpeg_block;
           const Line& line : cosines.restore(quantised(cosines.transform(block), steps)))
        std::ranges::copy(line, &samples[y++ * pitch + std::ptrdiff_t{column} * jpeg_block]);
    }
  }
  // Halved chroma comes back as three parts of the nearest sample to one of the next, along each axis.
  for (int y = 0; y < height; ++y) {
    const auto toward_next = [&](int at) { return (scale - 1) * (at % 2 * 2 - 1); };
    const float* const near = &samples[(y - first.y) / scale * pitch];
    const float* const next = near + toward_next(y - first.y) * pitch;
    for (int x = 0; x < width; ++x) {
      const int own = (x - first.x) >> (scale - 1), other = own + toward_next(x - first.x);
      const float sixteenths = 3 * (3 * near[own] + near[other]) + 3 * next[own] + next[other];
      plane.pixels[std::size_t{1} * y * width + x].colours[colour] = static_cast<std::int16_t>(sixteenths);
    }
  }
}

}  // namespace

// Compression at the same quality hardly changes such blocks, and changes those that straddle them far more.
int jpeg_quality(const Plane& plane) {
  constexpr int samples = 200;
  constexpr double telling_ratio = 0.6, most_error = 3;
  const Cosines cosines;
  const int columns = plane.size().width / jpeg_block - 1, rows = plane.size().height / jpeg_block - 1;
  if (columns < 1 || rows < 1) return 0;
  std::array<std::vector<Block>, 2> blocks;
  for (int sample = 0; sample < samples; ++sample) {
    const Point corner{static_cast<int>(hash(0, sample) % columns) * jpeg_block,
                       static_cast<int>(hash(1, sample) % rows) * jpeg_block};
    for (const int off : {0, 1})
      blocks[off].push_back(cosines.transform(block_at(plane, 0, {corner.x + 3 * off, corner.y + 3 * off}, 1)));
  }
  std::pair<double, int> best{telling_ratio, 0};
  for (int quality = 30; quality <= 96; ++quality) {
    const Block steps = steps_at(quality, 0);
    std::array<double, 2> errors{1, 1};
    for (const int off : {0, 1}) {
      for (const Block& block : blocks[off]) {
        const Block rounded = quantised(block, steps);
        for (int low = 1; low < 16; ++low)
          errors[off] +=
              std::min<double>(std::abs(block[low / 4][low % 4] - rounded[low / 4][low % 4]), most_error);
      }
    }
    best = std::min(best, {errors[0] / errors[1], quality});
  }
  return best.second;
}

void compress(Plane& plane, int quality, Point origin) {
  for (int colour = 0; colour < 3; ++colour) compress_colour(plane, colour, steps_at(quality, colour), origin);
}

}  // namespace evo::jigsaw
