// What Python's waiting thread sees of a search on another, and how it stops that.
#pragma once

#include <atomic>
#include <mutex>

#include "host/run/run_search.h"

namespace evo::python {

class Monitor final : public Observer {
 public:
  void stop() { stopped_ = true; }

  // The fields of Python's Progress, as JSON; empty until there is some.
  [[nodiscard]] std::string progress() const;

  // Leaves the search's last figures.
  void on_end(const Scale& scale, const Outcome& outcome);

  // These two are for when the search is over.
  std::vector<std::string> notes;
  std::vector<std::string> warnings;

  [[nodiscard]] bool stop_requested() const override { return stopped_; }
  void on_start(const Plan& plan, Search& search) override;
  void on_progress(const Progress& progress) override;
  void on_batch_progress(std::size_t done, std::size_t items) override;
  void on_note(std::string_view line) override { notes.emplace_back(line); }
  void on_warning(std::string_view line) override { warnings.emplace_back(line); }

 private:
  std::atomic<bool> stopped_ = false;
  Stopwatch clock_;
  Budget budget_;

  mutable std::mutex mutex_;
  std::optional<Progress> run_;
  std::optional<std::pair<std::size_t, std::size_t>> list_;  // the items that are done, and all
};

}  // namespace evo::python
