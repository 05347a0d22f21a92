// Which of its builds a kernel source is being compiled as. Only kernel sources include this.
//
// evopuzzle_add_kernels() sets EVO_BUILD. Kernel code in a header goes in `inline namespace EVO_BUILD`, and in
// a source file in an unnamed namespace; otherwise the linker would keep one copy for all builds.
#pragma once

#include "kernels/device/backend.h"
#include "kernels/device/qualifiers.h"

#ifndef EVO_BUILD
#error "compile kernel sources with evopuzzle_add_kernels()"
#endif

namespace evo {
inline namespace EVO_BUILD {

inline constexpr Backend this_backend = Backend::EVO_BACKEND;

}  // namespace EVO_BUILD
}  // namespace evo
