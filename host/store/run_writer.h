// What a run writes to its directory, and when.
#pragma once

#include <optional>

#include "host/run/clock.h"
#include "host/run/observer.h"
#include "host/store/checkpointer.h"
#include "host/store/kept_finds.h"

namespace evo {

// Work that recurs, and rests between turns for long enough that it never dominates a run.
class Throttle {
 public:
  explicit Throttle(double least_rest) : least_rest_(least_rest), rest_(least_rest) {}

  [[nodiscard]] bool due() const { return rested_.seconds() >= rest_; }

  template <class Work>
  void run(Work work) {
    const Stopwatch took;
    work();
    rest_ = std::max(least_rest_, rest_per_second * took.seconds());
    rested_ = {};
  }

 private:
  static constexpr double rest_per_second = 20;

  double least_rest_;
  double rest_;
  Stopwatch rested_;
};

// Whatever writes throws DiskError, and DeviceError if the search's best fails the host's check.
class RunWriter {
 public:
  // The caller must own the directory, and the search must be allocated. Throws InputError if one of its ranks
  // cannot see the directory. The observer hears of damaged files.
  RunWriter(RunDirectory directory, const Puzzle& puzzle, Search& search,
            Checkpointer& checkpointer = Checkpointer::local(), Observer* observer = nullptr);

  [[nodiscard]] const RunDirectory& directory() const { return directory_; }
  [[nodiscard]] RunDirectory& directory() { return directory_; }

  // The best result on the disk. After a crash, it may be ahead of the search.
  [[nodiscard]] const std::optional<BestRecord>& best() const { return best_; }
  [[nodiscard]] Cost best_cost() const { return best_ ? best_->elite.cost : no_cost; }

  // Takes up the best result and the newest sound checkpoint, if the run got as far as one. Throws InputError.
  std::optional<Standing> restore();

  // Finds that have been taken from the search, and have passed the host's check.
  void add_finds(std::span<const Elite> finds);

  void set_forecast(const Forecast& forecast) { forecast_ = forecast; }

  // Writes whatever is due.
  void keep_up(const Standing& standing, std::optional<double> seconds_left);

  // Writes the best result and a checkpoint now.
  void save(const Standing& standing);

  void record_start(const Standing& standing, std::optional<double> seconds_left);
  void record_end(const Standing& standing, Ending ending);

  // Never throws: the disk may be what failed.
  void record_failure(const Standing& standing, const std::string& message);

 private:
  void warn(std::string_view line) const;
  void restore_best();
  void write_best(const Standing& standing);
  void write_result();
  void write_finds(const Standing& standing, double seconds);
  void write_histogram();
  void write_status(const Standing& standing, StatusRecord status);

  RunDirectory directory_;
  const Puzzle& puzzle_;
  Search& search_;
  Checkpointer& checkpointer_;
  Observer* observer_;
  Scale scale_;

  KeptFinds finds_;
  Forecast forecast_;
  std::optional<BestRecord> best_;
  bool result_is_stale_ = false;  // the puzzle's own file of the best, which may be a large picture
  Throttle best_throttle_{0};
  Throttle finds_throttle_{0};
  Throttle result_throttle_{2};
  Throttle status_throttle_{2};
  Stopwatch since_checkpoint_;
};

}  // namespace evo
