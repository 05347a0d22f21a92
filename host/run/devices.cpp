// The names that --device takes.
#include "host/run/devices.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include "host/run/cluster.h"
#include "host/run/console.h"
#include "host/run/json_lines.h"
#include "host/run/wording.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/text.h"

namespace evo {
namespace {

constexpr int lowest_priority = 19;

std::optional<int> gpu_index(std::string_view name) {
  constexpr std::string_view prefix = "cuda:";
  const auto index = name.starts_with(prefix) ? parse<int>(name.substr(prefix.size())) : std::nullopt;
  return index >= 0 ? index : std::nullopt;
}

std::string units_of(const DeviceInfo& device) {
  return counted(device.units, device.is_gpu() ? "multiprocessor" : "thread");
}

}  // namespace

void check_device_name(std::string_view name) {
  if (name != "auto" && name != "cpu" && name != "cuda" && !gpu_index(name)) {
    throw InputError(fmt::format("'{}' is not a device; use auto, cpu, cuda or cuda:N", name));
  }
}

std::unique_ptr<Device> open_device(const RunOptions& options) {
  check_device_name(options.device);
  // A priority belongs to a thread, and passes only to threads that start later.
  if (options.gentle) setpriority(PRIO_PROCESS, 0, lowest_priority);
  if (const auto index = gpu_index(options.device)) return open_gpu(*index);
  const Cluster& cluster = Cluster::launched();
  const int gpus = options.device == "cpu" ? 0 : static_cast<int>(list_gpus().gpus.size());
  if (gpus > 0 || options.device == "cuda") return open_gpu(cluster.seat().local_rank % std::max(gpus, 1));
  if (cluster.seat().cores_unused && cluster.ranks().is_first() && !options.quiet) {
    tell("mpirun has bound the ranks to only some of this machine's cores; 'mpirun --bind-to none' frees them");
  }
  return open_own_cores(options.threads);
}

std::unique_ptr<Device> open_own_cores(int threads) {
  return open_cpu(threads != 0 ? threads : Cluster::launched().seat().threads);
}

std::string readable_device(const DeviceInfo& device) {
  return fmt::format("{} ({}, {}, {})", device.id, device.name, device.isa, units_of(device));
}

void print_devices(bool json) {
  const GpuList found = list_gpus();
  std::vector<DeviceInfo> devices = found.gpus;
  devices.push_back(open_cpu()->info());

  std::string lines;
  std::vector<std::vector<std::string>> rows{{"device", "name", "build", "units", "memory"}};
  for (const DeviceInfo& device : devices) {
    lines += device_json(device);
    rows.push_back({device.id, device.name, device.isa, units_of(device), readable_bytes(device.memory_bytes)});
    if (device.watchdog) rows.back().emplace_back("drives a display: consider --gentle");
  }
  print(json ? lines : table(rows) + fmt::format("--device auto takes {}\n", devices.front().id));
  if (found.gpus.empty()) tell("no GPU: " + found.why_none);
}

}  // namespace evo
