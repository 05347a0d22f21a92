// The CPU as a device: host memory, and oneTBB's threads.
#pragma once

#include <functional>

#include "kernels/device/arena.h"
#include "kernels/device/device.h"
#include "kernels/device/jobs.h"

namespace evo {

class CpuDevice final : public Device {
 public:
  CpuDevice(int threads, Backend backend);
  ~CpuDevice() override;

  // Splits `jobs` into runs of about `grain` or more, and calls `work(run, thread)` for each on a free thread.
  void parallel_for(JobRange jobs, std::uint32_t grain, const std::function<void(JobRange, int)>& work);

  Arena& arena() { return arena_; }

  [[nodiscard]] std::size_t free_bytes() const override;
  [[nodiscard]] void* allocate(std::size_t bytes) override;
  void release(void* memory) noexcept override;
  void zero(void* memory, std::size_t bytes) override;
  void upload(void* memory, const void* host, std::size_t bytes) override;
  void download(void* host, const void* memory, std::size_t bytes) override;
  void wait() override {}

  [[nodiscard]] std::size_t workspace_bytes(std::uint32_t count) const override;
  [[nodiscard]] Pairs sort(Pairs pairs, Pairs spare, std::uint32_t count, int key_bits, Workspace) override;
  void exclusive_sum(std::uint64_t* items, std::uint32_t count, Workspace) override;
  void select(const std::uint8_t* flags, std::uint32_t count, std::uint32_t* indices, std::uint32_t* selected,
              Workspace) override;
  void sum(const std::uint64_t* items, std::uint32_t count, std::uint64_t* total, Workspace) override;

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
  Arena arena_{*this};
};

}  // namespace evo
