// Advancing a search as the driver does, and no further than is asked.
#include "bench/measure/timing.h"

#include <algorithm>
#include <cmath>

#include "host/run/clock.h"
#include "kernels/device/gauges.h"

namespace evo::bench {
namespace {

// The least of the instances' generations, the worst of their costs, and all their evaluations.
Summary overall(const std::vector<Summary>& summaries) {
  Summary all{.generations = never, .best = 0};
  for (const Summary& summary : summaries) {
    all.generations = std::min(all.generations, summary.generations);
    all.evaluations += summary.evaluations;
    all.best = std::max(all.best, summary.best);
  }
  return all;
}

// A search that has ended `from` generations. False if its time ran out.
bool run(Search& search, std::uint64_t from, const StopRules& stops, double slice_seconds, double most_seconds) {
  const Stopwatch clock;
  const auto running = [&](const Summary& summary) { return stops.met_by(summary) == Stop::none; };
  while (clock.seconds() < most_seconds) {
    search.advance({.seconds = slice_seconds, .generations = stops.generations - from, .stops = stops});
    const std::vector<Summary> summaries = search.summaries();
    if (std::ranges::none_of(summaries, running)) return true;
    from = overall(summaries).generations;
  }
  return false;
}

}  // namespace

Timing time_window(const Workload& workload, Subject& subject, Device& device, std::uint32_t population,
                   const Window& window) {
  const std::unique_ptr<Search> search = subject.make_search(device, population);
  search->allocate();
  const auto run_between = [&](std::uint64_t from, std::uint64_t to) {
    if (to > from) run(*search, from, {.generations = to}, window.slice_seconds, HUGE_VAL);
  };
  run_between(0, window.lead_in);
  const std::uint64_t before = window.lead_in == 0 ? 0 : overall(search->summaries()).evaluations;

  const double cpu_before = cpu_seconds();
  const double seconds =
      seconds_for(device, [&] { run_between(window.lead_in, window.lead_in + window.generations); });
  const double cpu_spent = cpu_seconds() - cpu_before;

  const Summary after = overall(search->summaries());
  return {.seconds = seconds,
          .cpu_seconds = cpu_spent,
          .units = static_cast<double>(after.evaluations - before) * workload.units_per_evaluation,
          .bytes = search->bytes_needed(),
          .signature = subject.check(*search),
          .cost = after.best};
}

std::optional<Timing> time_race(Subject& subject, Device& device, std::uint32_t population, const StopRules& stops,
                                double most_seconds) {
  std::unique_ptr<Search> search;
  bool finished = false;
  const double seconds = seconds_for(device, [&] {
    search = subject.make_search(device, population);
    if (search->bytes_needed() > device.free_bytes()) return;
    search->allocate();
    finished = run(*search, 0, stops, Slice().seconds, most_seconds);
  });
  if (!finished) return std::nullopt;
  return Timing{
      .seconds = seconds, .signature = subject.check(*search), .cost = overall(search->summaries()).best};
}

}  // namespace evo::bench
