// A new problem in one kernel source. It is a struct with the operators that kernels/evolution/ga.h lists, and
// these, which run on the host:
//
//   static Problem read(const Text&, Tables&);             throws InputError
//   Cost check(const std::vector<Gene>&) const;            the cost again, by plain rules; throws BrokenRule
//   std::string text(const std::vector<Gene>&) const;      an answer, in whole lines
//   Scale scale() const;                                   optional: the cost's name, and the perfect one
//
// EVO_PROBLEM(name, Problem, traits...) then defines `const evo::ProblemKind& name()`, and EVO_MAIN(name) a
// program around it.
#pragma once

#include "host/library/problem_kind.h"
#include "kernels/evolution/ga.h"
#include "kernels/evolution/permutations.h"

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 750
#error "evopuzzle needs compute capability 7.5 or newer: set CMAKE_CUDA_ARCHITECTURES"
#endif
#ifdef __CUDACC__
#pragma nv_diag_suppress declared_but_not_referenced  // the host's functions, which only the portable build calls
#endif

namespace evo {
inline namespace EVO_BUILD {

template <class Problem>
class ProblemSearch : private DeviceTables, public Ga<Problem> {  // the tables must be made first
  static_assert(std::is_trivially_copyable_v<Problem>, "a problem is copied to the device: keep arrays in Tables");

 public:
  ProblemSearch(Device& device, const GaOptions& options, const ProblemReader& reader)
      : Ga<Problem>(device, options, read(reader, *this)), reader_(reader) {}

  void visit_state(const BufferVisitor& visit) override {
    Ga<Problem>::visit_state(visit);
    DeviceTables::visit_state(visit);
  }

 private:
  static Problem read(const ProblemReader& reader, DeviceTables& tables) {
    Problem problem{};
    tables.rewind();
    reader(tables, &problem);
    return problem;
  }

  bool prepare(double /*seconds*/) override {
    this->problem() = read(reader_, *this);
    return true;
  }

  ProblemReader reader_;
};

}  // namespace EVO_BUILD
}  // namespace evo

// A kernel source is compiled once for each back end. What runs on the host is kept in the portable build alone.
#define EVO_JOIN_EXPANDED(first, second) first##second
#define EVO_JOIN(first, second) EVO_JOIN_EXPANDED(first, second)
#define EVO_IS_HOST_portable 1
#if EVO_JOIN(EVO_IS_HOST_, EVO_BACKEND)
#define EVO_ON_HOST(...) __VA_ARGS__
#else
#define EVO_ON_HOST(...)
#endif

// clang-format off
#define EVO_PROBLEM(name, Problem, ...)                                                                         \
  template <::evo::Backend>                                                                                     \
  std::unique_ptr<::evo::GaSearch> name##_search(::evo::Device&, const ::evo::GaOptions&,                       \
                                                 const ::evo::ProblemReader&);                                  \
  template <>                                                                                                   \
  std::unique_ptr<::evo::GaSearch> name##_search<::evo::this_backend>(                                          \
      ::evo::Device& device, const ::evo::GaOptions& options, const ::evo::ProblemReader& reader) {             \
    return std::make_unique<::evo::ProblemSearch<Problem>>(device, options, reader);                            \
  }                                                                                                             \
  EVO_ON_HOST(const ::evo::ProblemKind& name() {                                                                \
    struct Builds {                                                                                             \
      static const ::evo::ProblemKind& kind() { return name(); }                                                \
      static auto make_ga(::evo::Device& device, const ::evo::GaOptions& options,                               \
                          const ::evo::ProblemReader& reader) {                                                 \
        return EVO_DISPATCH(name##_search, device, options, reader);                                            \
      }                                                                                                         \
    };                                                                                                          \
    static const auto kind = ::evo::ProblemInstance<Problem, Builds>::make_kind(#name, {__VA_ARGS__});          \
    return kind;                                                                                                \
  })
// clang-format on

#define EVO_MAIN(name) \
  EVO_ON_HOST(int main(int argc, char** argv) { return ::evo::run_problem(name(), argc, argv); })
