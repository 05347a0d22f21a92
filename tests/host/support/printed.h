// What a command leaves for its user.
#pragma once

#include <string>

namespace evo::test {

struct Printed {
  int status = 0;  // as a shell gives it
  std::string out;
  std::string err;

  // A value from the last line of output, which must be JSON, by a path such as "settings/seed". A string comes
  // without its quotes, and anything else as JSON.
  [[nodiscard]] std::string operator[](const std::string& path) const;
};

}  // namespace evo::test
