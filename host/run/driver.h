// One run, slice by slice. solve() is this with signals, the output file and the printed result.
#pragma once

#include <optional>

#include "host/run/crew.h"
#include "host/run/run_directory.h"
#include "host/run/stops.h"

namespace evo {

// What the runs of one command share.
struct Context {
  const Puzzle& puzzle;
  Device& device;
  const RunOptions& options;
  Crew& crew = Crew::solo();
  double setup_seconds = options.setup.seconds();
};

struct Outcome {
  Plan plan;
  Standing standing;
  Ending ending = Ending::failure;
  std::optional<Elite> best{};  // it has passed the host's check
  bool accepted = false;        // there is one, and it is the answer that was asked for
  std::filesystem::path directory{};
  std::filesystem::path result_file{};  // in it, if that holds `best`
  std::optional<Census> census{};
  std::string disk_failure;  // a full disk ends a run, but leaves its result good
};

// With no `directory`, the run gets one if it lasts. Throws InputError, DeviceError, and DiskError before it
// begins.
Outcome start_run(const Context& context, const Plan& plan, const std::filesystem::path& directory = {});

// Continues a run that the caller owns. `plan` must have the directory's settings, and becomes its plan. A budget
// in `more` replaces the stops, counting from where the run is.
Outcome resume_run(const Context& context, const Plan& plan, RunDirectory directory, const Budget& more = {});

// "to go on: evopuzzle resume DIR"
std::string resume_hint(const RunOptions& options, const std::filesystem::path& directory);

}  // namespace evo
