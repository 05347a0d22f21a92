// The boards in whatever a user names: links, files, run directories, and folders of any of those.
#pragma once

#include <functional>

#include "host/store/run_directory.h"
#include "puzzles/eternity/reading.h"

namespace evo::eternity {

// What was named must be read, or these throw InputError. What was only found in a folder is skipped, with a
// warning.
struct Gathered {
  std::vector<BoardReader::Read> boards;
  Paths files;  // that have been read, and that no output may replace
  Paths runs;   // of `eternity solve`
};

// `accept` sees each board, and may change it, or refuse it with an InputError. The boards of a run come before
// those of files, so that its pieces number them.
Gathered gather_boards(const std::vector<std::string>& sources, BoardReader& reader,
                       const std::function<void(BoardReader::Read&)>& accept);

}  // namespace evo::eternity
