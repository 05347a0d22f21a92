// A GPU's description, memory and launches.
#include "kernels/device/cuda/cuda_device.h"

#include <algorithm>

#include "kernels/device/cuda/check.h"
#include "kernels/device/error.h"

namespace evo {
namespace {

// With fewer warps than this on a multiprocessor, latency costs more than shared memory saves.
constexpr int fair_warps = 8;

int attribute(cudaDeviceAttr which, int index) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, index), "reading the card's properties");
  return value;
}

DeviceInfo describe(int index) {
  cudaDeviceProp card{};
  check(cudaGetDeviceProperties(&card, index), "reading the card's properties");
  return {.backend = Backend::cuda,
          .id = "cuda:" + std::to_string(index),
          .name = card.name,
          .isa = "sm_" + std::to_string(card.major * 10 + card.minor),
          .units = card.multiProcessorCount,
          .resident_threads = card.multiProcessorCount * card.maxThreadsPerMultiProcessor,
          .memory_bytes = card.totalGlobalMem,
          .watchdog = attribute(cudaDevAttrKernelExecTimeout, index) != 0};
}

int resident_blocks(const void* kernel, std::size_t shared_bytes) {
  int blocks = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, CudaDevice::block_threads, shared_bytes),
        "sizing a launch");
  return blocks;
}

using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;

Event recorded_event(cudaStream_t stream) {
  cudaEvent_t created = nullptr;
  check(cudaEventCreate(&created), "timing the card");
  Event event(created, cudaEventDestroy);
  check(cudaEventRecord(created, stream), "timing the card");
  return event;
}

}  // namespace

CudaDevice::CudaDevice(int index)
    : Device(describe(index)),
      index_(index),
      shared_limit_(attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, index)) {
  make_current();
  // Sleep while waiting for a slice, or a night's run would keep a core spinning.
  check(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync), "starting the card");
  check(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), "starting the card");
}

// Errors are of no use here: after a failure, which has been reported, every call repeats it.
CudaDevice::~CudaDevice() {
  arena_.clear();
  tickets_.clear();
  cudaStreamDestroy(stream_);
}

void CudaDevice::make_current() const { check(cudaSetDevice(index_), "choosing the card"); }

LaunchPlan CudaDevice::widest_plan(KernelForms forms, std::size_t block_scratch) {
  const auto grid = [&](int blocks) { return static_cast<std::uint32_t>(blocks * info().units); };
  if (block_scratch <= shared_limit_) {
    check(cudaFuncSetAttribute(forms.shared, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               static_cast<int>(shared_limit_)),
          "reserving shared memory");
    const int blocks = resident_blocks(forms.shared, block_scratch);
    if (forms.global == nullptr || blocks * block_threads >= fair_warps * 32) {
      return {forms.shared, grid(blocks), static_cast<std::uint32_t>(block_scratch), nullptr};
    }
  }
  // Fewer teams run when the arena would take over half of the free memory.
  const std::size_t affordable = std::max<std::size_t>((arena_.bytes() + free_bytes() / 2) / block_scratch, 1);
  const std::size_t blocks = std::min<std::size_t>(grid(resident_blocks(forms.global, 0)), affordable);
  return {forms.global, static_cast<std::uint32_t>(blocks), 0, nullptr};
}

LaunchPlan CudaDevice::plan(KernelForms forms, std::size_t block_scratch, std::uint32_t wanted_blocks) {
  make_current();
  const std::pair key{forms.shared, block_scratch};
  if (!plans_.contains(key)) {
    plans_.emplace(key, widest_plan(forms, block_scratch));
    block_scratch_[forms.name] = std::max(block_scratch_[forms.name], block_scratch);
  }
  LaunchPlan plan = plans_.at(key);
  plan.blocks = std::min(plan.blocks, wanted_blocks);
  if (plan.form == forms.global) plan.arena = arena_.reserve(plan.blocks * block_scratch);
  return plan;
}

std::uint32_t* CudaDevice::tickets() {
  void* counter = tickets_.reserve(sizeof(std::uint32_t));
  zero(counter, sizeof(std::uint32_t));
  return static_cast<std::uint32_t*>(counter);
}

void CudaDevice::launch(const void* kernel, std::uint32_t blocks, std::uint32_t shared_bytes, void** arguments) {
  make_current();
  check(cudaLaunchKernel(kernel, dim3(blocks), dim3(block_threads), arguments, shared_bytes, stream_),
        "launching a kernel");
}

double CudaDevice::seconds_for(const std::function<void()>& work) {
  make_current();
  const Event began = recorded_event(stream_);
  wait();  // or the event would be stamped only when the driver sent off the first of the work
  work();
  const Event ended = recorded_event(stream_);
  wait();
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, began.get(), ended.get()), "timing the card");
  return milliseconds / 1e3;
}

std::size_t CudaDevice::free_bytes() const {
  make_current();
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "measuring free memory");
  return free;
}

void* CudaDevice::allocate(std::size_t bytes) {
  make_current();
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes), ("allocating " + readable_bytes(bytes)).c_str());
  return memory;
}

void CudaDevice::release(void* memory) noexcept {
  cudaSetDevice(index_);
  cudaFree(memory);
}

void CudaDevice::zero(void* memory, std::size_t bytes) {
  make_current();
  check(cudaMemsetAsync(memory, 0, bytes, stream_), "clearing memory");
}

void CudaDevice::upload(void* memory, const void* host, std::size_t bytes) {
  make_current();
  check(cudaMemcpyAsync(memory, host, bytes, cudaMemcpyHostToDevice, stream_), "copying to the card");
  wait();
}

void CudaDevice::download(void* host, const void* memory, std::size_t bytes) {
  make_current();
  check(cudaMemcpyAsync(host, memory, bytes, cudaMemcpyDeviceToHost, stream_), "waiting for results");
  wait();
}

void CudaDevice::wait() { check(cudaStreamSynchronize(stream_), "running kernels"); }

GpuList list_gpus() {
  int count = 0;  // with no driver, the call fails and leaves this unwritten
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess || count == 0) {
    cudaGetLastError();
    return {{}, explain(status == cudaSuccess ? cudaErrorNoDevice : status)};
  }
  GpuList list;
  for (int index = 0; index < count; ++index) list.gpus.push_back(describe(index));
  return list;
}

std::unique_ptr<Device> open_gpu(int index) {
  const GpuList list = list_gpus();
  if (list.gpus.empty()) throw DeviceError("no GPU: " + list.why_none + ", or pass --device cpu");
  if (static_cast<std::size_t>(index) >= list.gpus.size()) {
    throw DeviceError("there is no cuda:" + std::to_string(index) + "; the last GPU is " + list.gpus.back().id +
                      ", and 'evopuzzle devices' lists them");
  }
  return std::make_unique<CudaDevice>(index);
}

}  // namespace evo
