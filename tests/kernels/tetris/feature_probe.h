// Reading single features out of the kernels' code.
#pragma once

#include "kernels/device/device.h"
#include "kernels/tetris/player.h"
#include "kernels/tetris/shapes.h"

namespace evo::tetris {

struct Probe {
  static constexpr std::int32_t loses = -0x7FFFFFFF;

  int height;
  std::array<std::int32_t, width> columns;
  Piece piece;
  FeatureSet feature;
  std::array<std::int32_t, 64> values{};  // by placement; the landing height is in half rows
};

// The AVX builds probe with 16-bit lanes, and the others with 32.
constexpr int highest_probed_board(Backend backend) {
  return backend == Backend::avx2 || backend == Backend::avx512 ? highest_narrow_board : highest_board;
}

template <Backend>
void probe_features(Device& device, const Shapes* shapes, Probe* probes, std::uint32_t count);

}  // namespace evo::tetris
