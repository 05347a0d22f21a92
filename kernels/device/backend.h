// The builds of every kernel source, and the run-time choice between them.
#pragma once

#include <cstdint>
#include <type_traits>

namespace evo {

enum class Backend : std::uint8_t { portable, avx2, avx512, cuda };

// Calls `call` with `backend` as a compile-time constant.
template <class Call>
decltype(auto) with_backend([[maybe_unused]] Backend backend, Call call) {
#if EVO_HAS_CUDA
  if (backend == Backend::cuda) return call(std::integral_constant<Backend, Backend::cuda>{});
#endif
#if EVO_HAS_X86_BUILDS
  if (backend == Backend::avx512) return call(std::integral_constant<Backend, Backend::avx512>{});
  if (backend == Backend::avx2) return call(std::integral_constant<Backend, Backend::avx2>{});
#endif
  return call(std::integral_constant<Backend, Backend::portable>{});
}

}  // namespace evo

// Calls the build of `function` that suits `device`. A plain header declares
//   template <Backend> Result function(Device&, ...);
// and a kernel source defines `function<this_backend>`.
#define EVO_DISPATCH(function, device, ...)                                       \
  ::evo::with_backend((device).info().backend, [&](auto backend) {                \
    return function<decltype(backend)::value>(device __VA_OPT__(, ) __VA_ARGS__); \
  })
