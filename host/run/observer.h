// How a caller follows a search, and stops it.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string_view>
#include <utility>

#include "host/run/forecast.h"
#include "host/run/planning.h"
#include "host/run/stops.h"

namespace evo {

// A run between two slices.
struct Progress {
  Scale scale;
  Cost best = no_cost;  // of a run that is being stored, the best on the disk
  Standing since;       // the point from which a rate is fair
  Standing now;
  std::optional<double> seconds_left;
  std::optional<Census> census;
  Forecast forecast;
};

// It is called on the thread that runs the search. This one ignores everything but its token.
class Observer {
 public:
  explicit Observer(std::stop_token stop = {}) : stop_(std::move(stop)) {}
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  // Asked after every slice. A run that is stopped ends with Ending::signal, and keeps its best result.
  [[nodiscard]] virtual bool stop_requested() const { return stop_.stop_requested(); }

  // The search has been made, and is about to take its memory.
  virtual void on_start(const Plan& /*plan*/, Search& /*search*/) {}
  virtual void on_progress(const Progress& /*progress*/) {}
  virtual void on_batch_progress(std::size_t /*done*/, std::size_t /*items*/) {}

  // A result worth keeping beside the best, which has passed the host's check. One may come more than once.
  virtual void on_find(const Elite& /*find*/) {}

  // Work that was given no directory has now been given this one.
  virtual void on_directory(const std::filesystem::path& /*directory*/) {}

  // The search is over, and is about to be saved.
  virtual void on_stop(Ending /*ending*/) {}

  virtual void on_note(std::string_view /*line*/) {}
  virtual void on_warning(std::string_view /*line*/) {}

 private:
  std::stop_token stop_;
};

}  // namespace evo
