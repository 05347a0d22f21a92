// A search only leaves its figures here. They are put into words when Python asks.
#include "host/python/monitor.h"

#include <nlohmann/json.hpp>

#include "host/report/progress.h"
#include "puzzles/common/wording.h"

namespace evo::python {

void Monitor::on_start(const Plan& plan, Search& /*search*/) {
  const std::scoped_lock lock(mutex_);
  budget_ = plan.budget;
}

void Monitor::on_progress(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  run_ = progress;
}

void Monitor::on_end(const Scale& scale, const Outcome& outcome) {
  const std::optional<double> left = outcome.ending == Ending::signal ? std::nullopt : std::optional(0.0);
  on_progress({scale, outcome.best ? outcome.best->cost : no_cost, {}, outcome.standing, left, {}, {}});
}

void Monitor::on_batch_progress(std::size_t done, std::size_t items) {
  const std::scoped_lock lock(mutex_);
  list_ = {done, items};
}

std::string Monitor::progress() const {
  const std::scoped_lock lock(mutex_);
  const auto share = [](double part, double whole) { return std::min(part / whole, 1.0); };
  if (list_) {
    const auto [done, items] = *list_;
    return Json{{"line", readable_count(done) + " of " + readable_count(items)},
                {"seconds", clock_.seconds()},
                {"share", share(done, items)}}
        .dump();
  }
  if (!run_) return "";
  const auto& [scale, best, since, now, seconds_left, census, forecast] = *run_;
  const double furthest =
      std::max({seconds_left ? 1 - share(*seconds_left, now.seconds + *seconds_left + 1e-9) : 0,
                share(now.summary.generations, budget_.generations.value_or(never)),
                share(now.summary.evaluations, budget_.evaluations.value_or(never))});
  return Json{{"line", progress_line(scale, best, since, now, seconds_left, census)},
              {"seconds", now.seconds},
              {"share", furthest},
              {"score", best == no_cost ? Json() : number_json(scale.score(best))},
              {"generations", now.summary.generations},
              {"evaluations", now.summary.evaluations}}
      .dump();
}

}  // namespace evo::python
