// Launches on CUDA; see kernels/device/launch.h.
#pragma once

#include <typeinfo>

#include "kernels/device/cuda/cuda_device.h"
#include "kernels/device/jobs.h"
#include "kernels/device/team.h"

namespace evo {
inline namespace EVO_BUILD {
namespace launch_detail {

constexpr std::uint32_t block_threads = CudaDevice::block_threads;
constexpr int least_resident_blocks = 4;  // caps a thread at 128 registers

struct Grid {
  JobRange jobs;
  std::uint32_t* tickets;  // null when every job has a team of its own
  std::byte* arena;
  std::uint32_t team_scratch;
};

}  // namespace launch_detail

template <class Kernel>
__global__ void __launch_bounds__(launch_detail::block_threads, launch_detail::least_resident_blocks)
    items(const Kernel kernel, std::uint32_t count) {
  const std::uint32_t item = blockIdx.x * launch_detail::block_threads + threadIdx.x;
  if (item < count) kernel(item);
}

// `InShared` is a template parameter so that scratch accesses compile to shared-memory instructions.
template <class Kernel, bool InShared>
__global__ void __launch_bounds__(launch_detail::block_threads, launch_detail::least_resident_blocks)
    teams(const Kernel kernel, const launch_detail::Grid grid) {
  extern __shared__ __align__(Scratch::alignment) std::byte shared_scratch[];
  constexpr std::uint32_t teams_per_block = launch_detail::block_threads / Kernel::team_width;
  const Team<Kernel::team_width> team;
  const std::uint32_t in_block = threadIdx.x / Kernel::team_width;
  const std::uint32_t in_grid = blockIdx.x * teams_per_block + in_block;
  const Scratch scratch(InShared ? shared_scratch + in_block * grid.team_scratch
                                 : grid.arena + std::size_t{in_grid} * grid.team_scratch);

  for (std::uint32_t turn = in_grid; turn < grid.jobs.size();) {
    kernel(team, grid.jobs.first + turn, scratch);
    if (grid.tickets == nullptr) return;
    std::uint32_t ticket = 0;
    team.once([&] { ticket = atomicAdd(grid.tickets, 1); });
    turn = gridDim.x * teams_per_block + team.from_thread(0, ticket);
  }
}

template <class Kernel>
void for_each(Device& device, std::uint32_t count, Kernel kernel) {
  if (count == 0) return;
  void* arguments[] = {&kernel, &count};
  static_cast<CudaDevice&>(device).launch(reinterpret_cast<const void*>(items<Kernel>),
                                          divide_up(count, launch_detail::block_threads), 0, arguments);
}

template <class Kernel>
void run_jobs(Device& device, JobRange jobs, Kernel kernel) {
  if (jobs.size() == 0) return;
  auto& gpu = static_cast<CudaDevice&>(device);
  KernelForms forms{reinterpret_cast<const void*>(teams<Kernel, true>), nullptr, typeid(Kernel).name()};
  if constexpr (requires { kernel.scratch_bytes(); }) {
    forms.global = reinterpret_cast<const void*>(teams<Kernel, false>);
  }
  constexpr std::uint32_t teams_per_block = launch_detail::block_threads / Kernel::team_width;
  const std::uint32_t team_scratch = scratch_bytes_of(kernel);
  const std::uint32_t wanted = divide_up(jobs.size(), teams_per_block);
  const LaunchPlan plan = gpu.plan(forms, std::size_t{team_scratch} * teams_per_block, wanted);
  launch_detail::Grid grid{jobs, plan.blocks < wanted ? gpu.tickets() : nullptr, plan.arena, team_scratch};
  void* arguments[] = {&kernel, &grid};
  gpu.launch(plan.form, plan.blocks, plan.shared_bytes, arguments);
}

}  // namespace EVO_BUILD
}  // namespace evo
