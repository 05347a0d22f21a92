// The folder that holds all of a run. Anyone may read it at any time; only its one owner writes.
#pragma once

#include <filesystem>
#include <optional>

#include "host/store/directory_lock.h"
#include "host/store/records.h"

namespace evo {

// Whatever reads throws InputError, and whatever writes throws DiskError.
class RunDirectory {
 public:
  // An existing run, to read.
  explicit RunDirectory(std::filesystem::path path);

  // A new run, owned by the caller. Throws InputError if there is one already.
  static RunDirectory create(const std::filesystem::path& path, const Plan& plan, const Puzzle& puzzle);

  // An existing run, owned by the caller. Throws InputError if it has an owner.
  static RunDirectory claim(const std::filesystem::path& path);

  static bool holds_run(const std::filesystem::path& path);

  // Every run and list in a folder or below it, in order. A series counts as its runs.
  static Paths runs_under(const std::filesystem::path& folder);

  // The files that a run is read from, which no output may replace. Its results and its report are not among them.
  static Paths records(const std::filesystem::path& path);

  // "runs/jigsaw-20300131-221500-seed-7", for a run that was given no directory.
  static std::filesystem::path fresh_path(const Plan& plan);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path checkpoint() const { return path_ / "checkpoint"; }
  [[nodiscard]] std::filesystem::path previous_checkpoint() const { return path_ / "checkpoint.previous"; }
  [[nodiscard]] std::filesystem::path history() const { return path_ / "history.csv"; }
  [[nodiscard]] std::filesystem::path histogram() const { return path_ / "histogram.csv"; }
  [[nodiscard]] std::filesystem::path kept() const { return path_ / "kept"; }
  [[nodiscard]] std::filesystem::path result(const std::string& extension) const;

  // Where a series keeps the run with this seed.
  [[nodiscard]] std::filesystem::path member(std::uint64_t seed) const;

  [[nodiscard]] const Plan& plan() const { return record_.plan; }
  [[nodiscard]] std::unique_ptr<Puzzle> load_puzzle(const PuzzleKinds& kinds) const;
  [[nodiscard]] std::optional<BestRecord> best() const;
  [[nodiscard]] std::optional<StatusRecord> status() const;
  [[nodiscard]] std::vector<KeptRecord> kept_records() const;
  [[nodiscard]] bool has_owner() const;
  [[nodiscard]] const DirectoryLock& lock() const { return lock_; }

  // A hash of the instance and the settings, which ties checkpoints to them. The stops are no part of it.
  [[nodiscard]] std::uint64_t identity() const;

  void write(const Plan& plan);
  void write(const BestRecord& best) const;
  void write(const StatusRecord& status) const;
  void write(const std::vector<KeptRecord>& kept) const;

 private:
  RunDirectory(std::filesystem::path path, PlanRecord record);

  std::filesystem::path path_;
  DirectoryLock lock_;
  PlanRecord record_;
};

}  // namespace evo
