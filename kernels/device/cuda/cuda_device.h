// An NVIDIA GPU as a device: one stream, and the choice of each launch's shape.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>
#include <map>

#include "kernels/device/arena.h"
#include "kernels/device/device.h"

namespace evo {

// A kernel's two compiled forms: scratch in shared memory, and scratch in the global arena.
struct KernelForms {
  const void* shared;
  const void* global;  // null for a kernel with no scratch
  const char* name;    // of the kernel's type, mangled
};

struct LaunchPlan {
  const void* form;
  std::uint32_t blocks;
  std::uint32_t shared_bytes;
  std::byte* arena;
};

class CudaDevice final : public Device {
 public:
  static constexpr int block_threads = 128;

  explicit CudaDevice(int index);
  ~CudaDevice() override;

  // A grid of resident blocks, no more than `wanted_blocks`, each with `block_scratch` bytes.
  LaunchPlan plan(KernelForms forms, std::size_t block_scratch, std::uint32_t wanted_blocks);

  // A counter at zero, for the next launch to draw job numbers from.
  std::uint32_t* tickets();

  void launch(const void* kernel, std::uint32_t blocks, std::uint32_t shared_bytes, void** arguments);

  // See kernels/device/gauges.h.
  [[nodiscard]] double seconds_for(const std::function<void()>& work);
  [[nodiscard]] const std::map<std::string, std::size_t>& block_scratch() const { return block_scratch_; }

  [[nodiscard]] std::size_t free_bytes() const override;
  [[nodiscard]] void* allocate(std::size_t bytes) override;
  void release(void* memory) noexcept override;
  void zero(void* memory, std::size_t bytes) override;
  void upload(void* memory, const void* host, std::size_t bytes) override;
  void download(void* host, const void* memory, std::size_t bytes) override;
  void wait() override;

  [[nodiscard]] std::size_t workspace_bytes(std::uint32_t count) const override;
  [[nodiscard]] Pairs sort(Pairs pairs, Pairs spare, std::uint32_t count, int key_bits, Workspace) override;
  void exclusive_sum(std::uint64_t* items, std::uint32_t count, Workspace) override;
  void select(const std::uint8_t* flags, std::uint32_t count, std::uint32_t* indices, std::uint32_t* selected,
              Workspace) override;
  void sum(const std::uint64_t* items, std::uint32_t count, std::uint64_t* total, Workspace) override;

 private:
  void make_current() const;
  LaunchPlan widest_plan(KernelForms forms, std::size_t block_scratch);

  int index_;
  std::size_t shared_limit_ = 0;  // bytes per block
  cudaStream_t stream_ = nullptr;
  Arena tickets_{*this};
  Arena arena_{*this};
  std::map<std::pair<const void*, std::size_t>, LaunchPlan> plans_;
  std::map<std::string, std::size_t> block_scratch_;
};

}  // namespace evo
