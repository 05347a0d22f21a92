// Each gauge, on either kind of device.
#include "kernels/device/gauges.h"

#include <chrono>

#if EVO_HAS_CUDA
#include "kernels/device/cuda/cuda_device.h"
#endif

namespace evo {

double seconds_for([[maybe_unused]] Device& device, const std::function<void()>& work) {
#if EVO_HAS_CUDA
  if (device.info().is_gpu()) return static_cast<CudaDevice&>(device).seconds_for(work);
#endif
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

std::map<std::string, std::size_t> block_scratch([[maybe_unused]] const Device& device) {
#if EVO_HAS_CUDA
  if (device.info().is_gpu()) return static_cast<const CudaDevice&>(device).block_scratch();
#endif
  return {};
}

bool is_simulated(const DeviceInfo& device) { return device.name.find("simulated") != std::string::npos; }

}  // namespace evo
