// One call from Python: its keywords, read by the command line's own options, and its search. Nothing here needs
// the GIL, and all of it throws InputError for bad input.
#pragma once

#include "host/commands/search_options.h"
#include "host/process/console.h"
#include "host/python/monitor.h"
#include "host/store/list_records.h"
#include "host/store/run_store.h"
#include "puzzles/pictures/picture.h"

namespace evo::python {

// Options' long names and their values. The one with no name is the input.
using Keywords = std::vector<Invocation::Argument>;

// All that Python keeps of a search.
struct SearchResult {
  std::string json;  // as --json prints it
  std::string text{};
  Drawing drawing{};
  std::optional<Picture> picture{};              // of a jigsaw
  std::vector<std::array<int, 2>> placements{};  // of an edge-matching board: each cell's piece and turns
  int columns = 0;
};

class Call {
 public:
  // `words` name the command whose options it takes, such as "jigsaw solve".
  Call(const std::string& words, Monitor& monitor);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  Command command;

  // Adds those of every search, with the input and --output.
  RunOptions& search_options(const PuzzleKind& kind);

  // Once all the options have been added.
  void read(const Keywords& keywords);

  // What the command line would have printed by now.
  [[nodiscard]] std::vector<std::string> printed() const { return transcript_.printed(); }

  SearchResult search(const Puzzle& puzzle, const RunOptions& options);
  SearchResult search(const Puzzle& puzzle, const RunOptions& options, Device& device);

  // Of the run in `options.run_dir`.
  SearchResult resume(const RunOptions& options);

 private:
  SearchResult run(const Puzzle& puzzle, const Plan& plan, const RunOptions& options, Device& device,
                   RunStore& store);

  Monitor& monitor_;
  Transcript transcript_;  // whatever a reader tells its user goes to the monitor
};

// Throws InputError unless the options suit several puzzles at once.
void check_list_options(const RunOptions& options);

}  // namespace evo::python
