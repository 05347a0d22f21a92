// Turns CUDA's status codes into errors that say what to do.
#pragma once

#include <cuda_runtime_api.h>

#include <string>

namespace evo {

// CUDA's words for a status, then the likely remedy.
std::string explain(cudaError_t status);

// Throws DeviceError unless `status` is success. `doing` completes "while ...".
void check(cudaError_t status, const char* doing);

}  // namespace evo
