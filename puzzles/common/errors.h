// The failures that are not the device's. Each message is a whole line for the user.
#pragma once

#include <stdexcept>
#include <string>

namespace evo {

// Bad usage or input. The message names the file, the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A file could not be written, though its place had been found writable: the disk is full or has failed.
class DiskError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A genome is no legal answer to its puzzle. The message says which rule it breaks.
class BrokenRule : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Returns what `work` does. If it throws InputError, the message gains a place, such as a file or an option.
template <class Work>
auto in_context(const std::string& place, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

}  // namespace evo
