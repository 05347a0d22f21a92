// Telling the user how a run is going: one redrawn line on a terminal, an occasional line in a log.
#pragma once

#include <optional>
#include <string>

#include "host/process/console.h"
#include "host/run/observer.h"

namespace evo {

// "cost 12  generation 1,204  1.3M evals/s  42s, 18s left". The rate is that since `start`. A census
// adds the share that is done, or the time that a better best is expected to take.
std::string progress_line(const Scale& scale, Cost best, const Standing& start, const Standing& now,
                          std::optional<double> seconds_left, const std::optional<Census>& census = {});

// "466 62%, 467 4%": the first few scores that are better than the best so far.
std::string prospects_phrase(const std::vector<Prospect>& prospects);

// Says when the next line is due.
class ProgressPace {
 public:
  explicit ProgressPace(bool terminal) : terminal_(terminal), next_(terminal ? redraw_rest : first_log_rest) {}

  // `seconds` counts from the sitting's start. True once for each line.
  bool due(double seconds);

 private:
  static constexpr double redraw_rest = 0.1;
  static constexpr double first_log_rest = 2;  // then doubling
  static constexpr double last_log_rest = 300;

  bool terminal_;
  double next_;
};

// The command line's observer: it writes to standard error, and stops at a signal.
class ConsoleObserver final : public Observer {
 public:
  explicit ConsoleObserver(bool quiet) : quiet_(quiet) {}

  [[nodiscard]] bool stop_requested() const override;
  void on_start(const Plan& plan, Search& search) override;
  void on_progress(const Progress& progress) override;
  void on_batch_progress(std::size_t done, std::size_t items) override;
  void on_directory(const std::filesystem::path& directory) override;
  void on_stop(Ending ending) override;
  void on_note(std::string_view line) override;
  void on_warning(std::string_view line) override { warn(line); }

  // Shows these words and the time, if a line is due.
  void show_when_due(std::string_view words);

 private:
  [[nodiscard]] bool line_is_due() { return !quiet_ && pace_.due(clock_.seconds()); }

  bool quiet_;
  Stopwatch clock_;
  ProgressPace pace_{can_redraw()};
};

}  // namespace evo
