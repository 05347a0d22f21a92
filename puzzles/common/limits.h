// How large an input may be. docs/input.md lists these beside each puzzle's own.
#pragma once

#include <cstddef>

namespace evo::limits {

// Bytes. A stream's size is known only once it is in memory, so it is held to less than a file on a disk.
inline constexpr std::size_t board_file = 1'000'000;  // the largest Eternity II board takes 20 KB
inline constexpr std::size_t small_file = 20'000'000;
inline constexpr std::size_t list_of_boards = 50'000'000;
inline constexpr std::size_t stream = 250'000'000;
inline constexpr std::size_t large_file = 2'000'000'000;

inline constexpr std::size_t lines = 25'000'000;
inline constexpr std::size_t line_bytes = 1'000'000;

inline constexpr std::size_t json_depth = 64;
inline constexpr std::size_t json_keys = 1000;  // of one object

inline constexpr std::size_t pixels = 250'000'000;
inline constexpr std::size_t picture_side = 1'000'000;

}  // namespace evo::limits
