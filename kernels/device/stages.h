// Long work that is done once, such as building tables, cut into slices.
#pragma once

#include <deque>
#include <functional>

#include "kernels/device/device.h"
#include "kernels/device/jobs.h"

namespace evo {

class Stages {
 public:
  explicit Stages(Device& device) : device_(device) {}

  // `launch` queues any range of the stage's `jobs`, whose teams have `team_width` threads.
  void add(std::uint32_t jobs, int team_width, std::function<void(JobRange)> launch);

  // Works for about `seconds`, a stage after another. True once all are done.
  bool advance(double seconds);

 private:
  struct Stage {
    JobRange left;
    Pacer pacer;
    std::function<void(JobRange)> launch;
  };

  Device& device_;
  std::deque<Stage> stages_;
};

}  // namespace evo
