// Solving a list of Sudoku, many at once and in their order.
#pragma once

#include <atomic>

#include "host/commands/lists.h"
#include "puzzles/sudoku/puzzle.h"

namespace evo::sudoku {

// A brief exact search, which spares the GA a puzzle that has no solution.
Verdict first_look(const Clues& clues, std::optional<std::uint64_t> effort);

struct Attempt {
  Answer answer{};
  Summary summary{};  // of its GA, if it had one
  std::optional<Ending> ending{};
  double seconds = 0, cpu_seconds = 0;  // puzzles that are solved together share their time equally

  [[nodiscard]] bool untried() const { return ending && summary.generations == 0; }
};

// Its items are the list's puzzles, once for each of the plan's runs.
class ListSolver final : public BatchWork {
 public:
  // The method may be "exact". The plan's time is for the whole list, and its other stops are for each puzzle.
  ListSolver(const PuzzleKind& kind, std::span<const Entry> entries, const RunOptions& options,
             std::optional<std::uint64_t> effort);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const DeviceInfo& device() const { return device_->info(); }
  [[nodiscard]] bool exact() const { return !stops_; }
  [[nodiscard]] std::string introduction() const;

  // On the first rank, `take` gets every attempt in order, a part at a time, with the place of the part's first.
  // After a signal, the rest of that run's puzzles are given to it untried.
  using Taker = std::function<void(std::size_t first, std::span<const Attempt> attempts)>;
  void run(ListRun& list, Taker take);

  // The same in this process alone, with nothing stored. Any thread may ask the observer whether to stop.
  void run(Observer& observer, Taker take);

 private:
  [[nodiscard]] std::size_t size() const override { return entries_.size() * plan_.runs; }
  [[nodiscard]] std::size_t part_size() const override;
  [[nodiscard]] bool can_overlap() const override { return device().is_gpu(); }
  void solve(std::size_t first, std::span<BatchItem> items) override;
  void check(std::size_t first, std::span<BatchItem> items) const override;
  void take(std::size_t first, std::span<const BatchItem> items) override;

  struct Task {
    std::size_t entry;
    Attempt attempt{};
  };

  void take_untried(std::size_t taken) const;
  [[nodiscard]] std::optional<Ending> cut_short() const;
  [[nodiscard]] std::uint64_t effort_for(const Clues& clues) const {
    return effort_.value_or(usual_effort(clues.shape));
  }
  void solve_within_run(std::size_t first, std::span<BatchItem> items);
  void prove_unique_on_device(std::span<Task> tasks) const;
  void look_first(Task& task) const;
  void evolve(std::span<Task* const> tasks) const;

  std::span<const Entry> entries_;
  std::vector<std::uint32_t> numbers_;  // by entry: how many sound ones of its size come before it
  std::optional<std::uint64_t> effort_;
  HostThreads threads_;
  std::unique_ptr<Device> device_;
  Plan plan_;
  std::optional<Stops> stops_;
  const Observer* observer_ = nullptr;
  Taker take_;
  std::size_t run_ = 0;
  Stopwatch clock_;
  std::atomic<double> run_began_ = 0;  // by that clock; check() may read it from another thread
};

}  // namespace evo::sudoku
