// The failure of a device or of its memory.
#pragma once

#include <stdexcept>

namespace evo {

// The message says what failed and what to do about it.
class DeviceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace evo
