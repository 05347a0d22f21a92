// Device memory for the scratch of the teams that are running; each launch reuses it.
#pragma once

#include <cstddef>

#include "kernels/device/device.h"

namespace evo {

class Arena {
 public:
  explicit Arena(Device& device) : device_(device) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() = default;

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  // At least `bytes` of memory, with whatever the last launch left in it.
  std::byte* reserve(std::size_t bytes) {
    if (bytes > bytes_) {
      device_.wait();
      clear();
      memory_ = static_cast<std::byte*>(device_.allocate(bytes));
      bytes_ = bytes;
    }
    return memory_;
  }

  // The device calls this in its destructor, while it can still release memory.
  void clear() noexcept {
    if (memory_ != nullptr) device_.release(memory_);
    memory_ = nullptr;
    bytes_ = 0;
  }

 private:
  Device& device_;
  std::byte* memory_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace evo
