// A team's private working memory, handed out as arrays.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/device/qualifiers.h"

namespace evo {

// It holds garbage at the start of a job. Copies are independent cursors over the same memory, so a function
// that takes a Scratch by value gives its arrays back when it returns.
class Scratch {
 public:
  static constexpr std::uint32_t alignment = 16;

  EVO_BOTH explicit Scratch(std::byte* memory) : next_(memory) {}

  // What take<T>(count) uses up; a kernel's scratch_bytes() adds these.
  template <class T>
  EVO_BOTH static constexpr std::uint32_t bytes_for(std::uint32_t count) {
    return (count * static_cast<std::uint32_t>(sizeof(T)) + alignment - 1) & ~(alignment - 1);
  }

  template <class T>
  EVO_BOTH T* take(std::uint32_t count) {
    T* array = reinterpret_cast<T*>(next_);
    next_ += bytes_for<T>(count);
    return array;
  }

 private:
  std::byte* next_;
};

}  // namespace evo
