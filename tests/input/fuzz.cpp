// libFuzzer's way in. EVOPUZZLE_FUZZ_TARGET names a target, and an input's first byte chooses among its parsers.
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "tests/input/parsers.h"

namespace evo::test {
namespace {

std::vector<Parser> parsers_of(const char* target) {
  std::vector<Parser> chosen;
  for (const Parser& parser : parsers()) {
    if (target == nullptr || parser.target == target) chosen.push_back(parser);
  }
  if (chosen.empty()) throw std::invalid_argument("EVOPUZZLE_FUZZ_TARGET names no target");
  return chosen;
}

}  // namespace
}  // namespace evo::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto parsers = evo::test::parsers_of(std::getenv("EVOPUZZLE_FUZZ_TARGET"));
  if (size == 0) return 0;
  const evo::test::Parser& parser = parsers[bytes[0] % parsers.size()];
  static_cast<void>(parser.accepts({reinterpret_cast<const char*>(bytes) + 1, size - 1}));
  return 0;
}
