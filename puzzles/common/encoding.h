// From bytes to plain UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace evo {

// From UTF-8 or UTF-16, with or without a byte-order mark; anything else is taken as Latin-1.
std::string to_utf8(std::string_view bytes);
bool is_utf8(std::string_view bytes);

// Also undoes what editors, terminals and web pages do: line ends, odd spaces, curly quotes, colour codes and
// invisible marks. Look-alikes are dashes, dots and full-width letters, which a file's name must keep.
enum class LookAlikes : bool { replaced, kept };
std::string to_plain_utf8(std::string_view bytes, LookAlikes look_alikes);

}  // namespace evo
