// The kinds of value that options take. Each reader throws InputError, saying what it expected.
#pragma once

#include <cstdint>
#include <string_view>

namespace evo {

// "20000", "20,000", "2e4" or "20k".
std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most);

// A finite number.
double read_number(std::string_view text);

// "90s", "10m", "1.5h", "1h30m", "250ms", "2d", "1:30:00", or a bare number of seconds.
double read_seconds(std::string_view text);

// "true", "yes", "on" or "1", or their opposites.
bool read_switch(std::string_view text);

struct Extent {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};

// "16x12", or "16" for a square. Each side is from 1 to `most`.
Extent read_extent(std::string_view text, std::uint32_t most);

}  // namespace evo
