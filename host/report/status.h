// A run as its directory shows it, whether it is live or has ended.
#pragma once

#include "host/store/run_directory.h"

namespace evo {

enum class RunState : std::uint8_t {
  running,
  finished,     // it met one of its stops
  interrupted,  // by a signal, after saving
  failed,
  killed,  // it has no owner, and never said that it had ended
};

std::string name_of(RunState state);

struct RunView {
  explicit RunView(const RunDirectory& directory);

  // Labelled phrases, for a terminal or a page.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> facts() const;

  std::filesystem::path path;
  Plan plan;
  RunState state = RunState::killed;
  StatusRecord status;
  std::optional<BestRecord> best;
  std::optional<std::time_t> checkpointed;
  std::map<double, std::size_t, std::greater<>> kept;  // how many finds of each score
};

// What `status` prints for `options.run_dir`. A series, or a folder of runs, has a line for each run, and a
// list a count of what is done.
void print_status(const RunOptions& options);

}  // namespace evo
