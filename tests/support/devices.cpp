// Opening the devices that tests run on.
#include "tests/support/devices.h"

#include <array>

namespace evo::test {

void OnEveryDevice::SetUp() {
  if (GetParam() == Backend::cuda) {
    EVO_NEED_GPU();
    device_ = open_gpu(0);
  } else {
    device_ = open_cpu(GetParam() == Backend::portable ? 1 : 3, GetParam());
  }
}

std::vector<Backend> every_backend() {
  std::vector<Backend> backends = cpu_backends();
  backends.push_back(Backend::cuda);
  return backends;
}

std::string backend_name(const testing::TestParamInfo<Backend>& info) {
  return std::array{"Portable", "Avx2", "Avx512", "Gpu"}[static_cast<int>(info.param)];
}

}  // namespace evo::test
