// The remedy for each kind of CUDA failure.
#include "kernels/device/cuda/check.h"

#include "kernels/device/error.h"

namespace evo {
namespace {

const char* remedy(cudaError_t status) {
  switch (status) {
    case cudaErrorNoDevice:
      return "check that nvidia-smi lists a card and that CUDA_VISIBLE_DEVICES does not hide it";
    case cudaErrorInsufficientDriver:
    case cudaErrorStubLibrary:
      return "install an NVIDIA driver, or update it to one as new as this build's CUDA";
    case cudaErrorSystemDriverMismatch:
    case cudaErrorCompatNotSupportedOnDevice:
      return "the NVIDIA driver and its libraries differ; reboot, or install the driver again";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
      return "this build has no code for this card; build again on this machine with the release preset";
    case cudaErrorUnsupportedPtxVersion:
      return "update the NVIDIA driver, or build again on this machine with the release preset";
    case cudaErrorMemoryAllocation:
      return "try a smaller --population, or close other programs that use the card";
    case cudaErrorDevicesUnavailable:
      return "another process has the card to itself; wait for it, or choose another with --device cuda:N";
    case cudaErrorLaunchTimeout:
      return "the display's watchdog ended a kernel; try --gentle, or a card that drives no display";
    case cudaErrorECCUncorrectable:
      return "the card's memory is faulty; see nvidia-smi -q -d ECC, and use another card";
    default:
      return "check the card with 'evopuzzle selftest'; if that passes, please report this as a bug";
  }
}

}  // namespace

std::string explain(cudaError_t status) {
  return std::string(cudaGetErrorString(status)) + " (" + cudaGetErrorName(status) + "): " + remedy(status);
}

void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // or a later launch would be blamed for an error that does not stick
  throw DeviceError(std::string("CUDA failed while ") + doing + ": " + explain(status));
}

}  // namespace evo
