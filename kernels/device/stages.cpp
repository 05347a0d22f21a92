// Pacing one stage after another.
#include "kernels/device/stages.h"

namespace evo {

void Stages::add(std::uint32_t jobs, int team_width, std::function<void(JobRange)> launch) {
  stages_.push_back({{0, jobs}, Pacer(device_.resident_teams(team_width)), std::move(launch)});
}

bool Stages::advance(double seconds) {
  const auto began = std::chrono::steady_clock::now();
  for (double left = seconds; !stages_.empty() && left >= 0;) {
    Stage& stage = stages_.front();
    const auto count =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(stage.pacer.begin(left), stage.left.size()));
    stage.launch({stage.left.first, stage.left.first + count});
    device_.wait();
    stage.pacer.end(count);
    stage.left.first += count;
    if (stage.left.size() == 0) stages_.pop_front();
    left = seconds - std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  }
  return stages_.empty();
}

}  // namespace evo
