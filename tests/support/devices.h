// The devices that tests run on.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "kernels/device/device.h"

// Skips a test that needs a GPU when there is none. With EVOPUZZLE_GPU_LAUNCHER set, that is a failure.
#define EVO_NEED_GPU()                                                           \
  if (const ::evo::GpuList found = ::evo::list_gpus(); found.gpus.empty()) {     \
    ASSERT_EQ(std::getenv("EVOPUZZLE_GPU_LAUNCHER"), nullptr) << found.why_none; \
    GTEST_SKIP() << "skipped: no GPU: " << found.why_none;                       \
  }

namespace evo::test {

// A test that runs on each CPU build that this processor has, and on the GPU.
class OnEveryDevice : public testing::TestWithParam<Backend> {
 protected:
  void SetUp() override;
  [[nodiscard]] Device& device() const { return *device_; }

 private:
  std::unique_ptr<Device> device_;
};

std::vector<Backend> every_backend();
std::string backend_name(const testing::TestParamInfo<Backend>& info);

}  // namespace evo::test

// Declares a suite for TEST_P.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define EVO_SUITE_ON_EVERY_DEVICE(Suite)    \
  using Suite = ::evo::test::OnEveryDevice; \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(::evo::test::every_backend()), ::evo::test::backend_name)
// NOLINTEND(bugprone-macro-parentheses)
