// How a process ends.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace evo {

enum class ExitStatus : std::uint8_t {
  done = 0,
  no_answer = 1,  // unsolved, a target missed, or a check that failed
  bad_input = 2,
  failure = 3,  // of the device, the memory or the disk
};

// The status by which a shell knows that a signal ended the process.
inline ExitStatus interrupted_by(int signal) { return static_cast<ExitStatus>(128 + signal); }

// The body of a main(): runs `work`, and turns whatever it throws into a message and a status.
int exit_status_of(std::string_view program, const std::function<ExitStatus()>& work);

}  // namespace evo
