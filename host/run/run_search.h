// One search, from its plan to its outcome. It prints nothing, touches no file and has no global state, so several
// may run at once, each on a Device of its own.
#pragma once

#include <filesystem>
#include <optional>

#include "host/run/observer.h"

namespace evo {

struct Outcome {
  Plan plan;
  Standing standing;  // its CPU time is that of the whole process
  Ending ending = Ending::failure;
  std::optional<Elite> best{};  // it has passed the host's check
  bool accepted = false;        // there is one, and it is the answer that was asked for
  std::filesystem::path directory{};
  std::filesystem::path result_file{};  // in it, if that holds `best`
  std::optional<Census> census{};
  std::string disk_failure{};  // a full disk ends a run, but leaves its result good
  Forecast forecast{};
};

// Where a run is kept. This one keeps nothing; host/store has one that keeps a directory. The driver calls it in
// the order below, and a DiskError from begin(), update() or end() ends the run.
class RunStorage {
 public:
  RunStorage() = default;
  RunStorage(const RunStorage&) = delete;
  RunStorage& operator=(const RunStorage&) = delete;
  virtual ~RunStorage() = default;

  // To resume a run, it overwrites the allocated search and returns where that stands. It may change the budget.
  virtual std::optional<Standing> open(Search& /*search*/, Plan& /*plan*/) { return std::nullopt; }
  virtual void begin(const Standing& /*standing*/, std::optional<double> /*seconds_left*/) {}

  // How many generations may pass before the next update().
  [[nodiscard]] virtual std::uint64_t generations_between_updates(const Standing& /*standing*/) const {
    return never;
  }
  virtual void add_finds(std::span<const Elite> /*finds*/) {}
  virtual void set_forecast(const Forecast& /*forecast*/) {}
  virtual void update(const Standing& /*standing*/, std::optional<double> /*seconds_left*/) {}

  virtual void end(const Standing& /*standing*/, Ending /*ending*/) {}
  virtual void fail(const Standing& /*standing*/, const std::string& /*message*/) {}

  // The cost of the best result that is safely stored, which may be no_cost. Nothing while nothing is being kept.
  [[nodiscard]] virtual std::optional<Cost> stored_best() const { return std::nullopt; }

  // Adds the directory, and the stored best result if the search's own is no better.
  virtual void complete(Outcome& /*outcome*/) const {}
};

// The other ranks, which do to their shares of a search what the driver does to its own. This one has no others;
// host/cluster has one that does.
class Workers {
 public:
  Workers() = default;
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  virtual ~Workers() = default;

  [[nodiscard]] virtual Ranks& ranks() const { return alone(); }
  [[nodiscard]] virtual double others_cpu_seconds() const { return 0; }

  // The first rank's share, unallocated. Throws InputError if the search cannot be shared.
  [[nodiscard]] std::unique_ptr<Search> make_search(const Puzzle& puzzle, Device& device, Settings settings) const;

  // Has the others make and allocate their shares, in place of any earlier ones.
  virtual void begin(const Plan& /*plan*/) {}
  virtual void advance(Search& search, const Slice& slice) { search.advance(slice); }

  // Runs the kind's selftest on each rank that has a GPU.
  virtual void test_devices(const PuzzleKind& kind, Device& device);
};

struct RunSetup {
  RunStorage* storage = nullptr;
  Workers* workers = nullptr;
  bool gentle = false;                // short slices, with pauses as long between them
  GenerationWatcher on_generation{};  // with one, a slice has one generation at most
};

// A run this long earns a directory, and on a GPU a test of its kernels.
inline constexpr double long_run_seconds = 60;

// Throws InputError and DeviceError, and DiskError if the storage cannot be opened.
Outcome run_search(const Puzzle& puzzle, const Plan& plan, Device& device, Observer& observer,
                   RunSetup setup = {});

}  // namespace evo
