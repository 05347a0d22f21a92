// What all devices share, and the GPU functions of a build without CUDA.
#include "kernels/device/device.h"

#include <array>
#include <cstdio>

#include "kernels/device/error.h"

namespace evo {

std::string readable_bytes(std::size_t bytes) {
  constexpr std::array units{"bytes", "KB", "MB", "GB", "TB", "PB", "EB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 999.5; ++unit) amount /= 1000;
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.*f %s", unit > 0 && amount < 9.95 ? 1 : 0, amount, units[unit]);
  return text.data();
}

#if !EVO_HAS_CUDA
GpuList list_gpus() { return {{}, "this build has no CUDA back end; put nvcc on the PATH and build again"}; }

std::unique_ptr<Device> open_gpu(int /*index*/) {
  throw DeviceError("no GPU: " + list_gpus().why_none + ", or pass --device cpu");
}
#endif

}  // namespace evo
