// A search's saved buffers in a file, which any device can take up.
//
//   "evopuzzle state\n" | version | run | standing | (name | size | bytes) for each buffer | checksum
//
// Numbers take eight little-endian bytes, and a name is its length and its letters. The checksum is the XXH3 of
// all before it. Every version keeps the first two fields and the last, so that damage is never taken for a new
// format.
#pragma once

#include <filesystem>
#include <stdexcept>

#include "host/run/standing.h"
#include "kernels/evolution/search.h"

namespace evo {

inline constexpr std::uint64_t checkpoint_version = 1;

// The file is not as it was written. The message gives the cause alone.
class DamagedCheckpoint : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// `run` is a hash of the instance and the settings. What was at `path` moves to `previous`. Throws DiskError.
void save_checkpoint(const std::filesystem::path& path, const std::filesystem::path& previous, std::uint64_t run,
                     const Standing& standing, Search& search);

// Overwrites an allocated search's saved buffers. Throws DamagedCheckpoint before it has touched them, and
// InputError for a sound file of another run or format.
Standing load_checkpoint(const std::filesystem::path& path, std::uint64_t run, Search& search);

std::uint64_t checksum(std::string_view bytes);

}  // namespace evo
