// The other ranks' part in a run. The driver runs on the first rank alone, and what it does to its own share of a
// search, it has the others do to theirs.
#pragma once

#include "host/run/cluster.h"
#include "host/run/run_directory.h"
#include "host/run/standing.h"

namespace evo {

// What a rank has done since its search began.
struct RankReport {
  std::string host;
  std::string device;
  std::uint32_t islands = 0;
  double cpu_seconds = 0;
  Ranks::Traffic traffic{};
};

// Whatever involves the others throws DeviceError if one of them fails.
class Crew {
 public:
  // Sends the others the instance, and has each open a device.
  Crew(Cluster& cluster, const Puzzle& puzzle, const Device& device, const RunOptions& options);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  // One with no others.
  static Crew& solo();

  [[nodiscard]] Ranks& ranks() const { return cluster_.ranks(); }

  // By rank, as of the last slice; empty if there are no others.
  [[nodiscard]] const std::vector<RankReport>& reports() const { return reports_; }
  [[nodiscard]] double others_cpu_seconds() const;

  // The first rank's share, unallocated. Throws InputError if the search cannot be shared.
  [[nodiscard]] std::unique_ptr<Search> make_search(const Puzzle& puzzle, Device& device, Settings settings) const;

  // Has the others make and allocate their shares, in place of any earlier ones.
  void begin(const Plan& plan);

  // Afterwards, stop_signal() tells of a signal to any rank.
  void advance(Search& search, const Slice& slice);

  // Runs the kind's selftest on each rank that has a GPU.
  void test_devices(const PuzzleKind& kind, Device& device);

  // Throws InputError unless every rank can see the directory.
  void look_at(const RunDirectory& directory);

  // As save_checkpoint() and load_checkpoint(), over all the ranks.
  void save(const RunDirectory& directory, const Standing& standing, Search& search);
  Standing load(const std::filesystem::path& checkpoint, std::uint64_t run, Search& search);

 private:
  Crew() : cluster_(Cluster::solo()) {}

  void run_errand(Order order, const std::filesystem::path& path, std::uint64_t number,
                  const std::function<void()>& own_part);

  Cluster& cluster_;
  std::vector<RankReport> reports_;
  RankReport at_begin_;  // the first rank's own totals
};

// For every rank but the first: obeys its crew's orders, for a puzzle of one of these kinds. Returns the first
// order that is not for a crew at work: `release`, `run_command` or `go_home`.
Order serve(Cluster& cluster, const PuzzleKinds& kinds);

// The first rank's plan.
Plan announce_plan(Ranks& ranks, const Plan& plan);

}  // namespace evo
