// Each of our parsers as a function of bytes, for fuzzing and for replaying what fuzzing has found.
#pragma once

#include <span>
#include <string_view>

namespace evo::test {

struct Parser {
  std::string_view target;  // the fuzz target that it belongs to
  std::string_view name;

  // Throws std::logic_error if what it has read breaks an invariant, or does not survive being written again.
  void (*read)(std::string_view bytes);

  // False if it refuses the bytes as it should, with an error for the user.
  [[nodiscard]] bool accepts(std::string_view bytes) const;
};

std::span<const Parser> parsers();

}  // namespace evo::test
