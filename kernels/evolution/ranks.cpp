// The rank that has no others, and where a shared slice ends.
#include "kernels/evolution/ranks.h"

#include <algorithm>
#include <array>

namespace evo {
namespace {

class Alone final : public Ranks {
 public:
  Alone() : Ranks(0, 1) {}

  void gather_bytes(std::span<const std::byte> own, std::span<std::byte> all) override {
    std::ranges::copy(own, all.begin());
  }
  void broadcast(std::span<std::byte> /*bytes*/, int /*from*/) override {}
  void add_up(std::span<std::uint64_t> /*counts*/) override {}
  void pass_on(std::span<std::byte> /*bytes*/) override {}
  std::vector<std::string> collect(std::string_view own) override { return {std::string(own)}; }
};

}  // namespace

Ranks& alone() {
  static Alone ranks;
  return ranks;
}

double SharedSlice::seconds_left() const {
  return std::max(seconds_ - std::chrono::duration<double>(Clock::now() - began_).count(), 0.0);
}

bool SharedSlice::meet(bool done) {
  std::array<std::uint64_t, 2> votes{!done, ending_ || seconds_left() == 0};
  ranks_.add_up(votes);
  const auto [busy, leaving] = votes;
  over_ = leaving != 0;
  return busy == 0;
}

}  // namespace evo
