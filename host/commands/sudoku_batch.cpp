// A part of the list goes to the device as one search for each size in it.
#include "host/commands/sudoku_batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "host/run/console.h"
#include "host/run/crew.h"
#include "host/run/progress.h"
#include "host/run/signals.h"
#include "host/run/wording.h"
#include "kernels/device/cpu/cpu_device.h"
#include "kernels/device/error.h"
#include "puzzles/common/errors.h"
#include "puzzles/sudoku/methods.h"

namespace evo::sudoku {
namespace {

// The device's word is not taken for a grid's cost.
void check_grid(const Clues& clues, const Grid& grid, Cost claimed, const Settings& settings,
                const Device& device) {
  try {
    const Cost cost = cost_of(clues, grid, settings);
    if (cost != claimed) throw BrokenRule(fmt::format("its cost is {}, not {}", cost, claimed));
  } catch (const BrokenRule& error) {
    throw DeviceError(
        fmt::format("device fault: a grid from {} failed the host's check ({}); test the device with "
                    "'evopuzzle selftest'",
                    device.info().id, error.what()));
  }
}

Answer exact_answer(const Clues& clues, const Verdict& verdict) {
  if (verdict.impossible()) return {Answer::Status::impossible};
  if (verdict.solution.empty()) return {Answer::Status::unsolved};
  if (!solves(clues, verdict.solution)) throw std::logic_error("the exact solver's grid breaks a rule");
  return {Answer::Status::solved, verdict.solution, verdict.unique()};
}

Plan exact_plan(const PuzzleKind& kind, const RunOptions& options) {
  const Settings& settings = options.settings;
  if (options.budget != Budget{.seconds = options.budget.seconds} || !settings.parameters.empty() ||
      settings.population != 0 || settings.islands != 1 || options.fill || options.runs != 1) {
    throw InputError("--method exact has no population, generations or runs; --effort and --time bound it");
  }
  if (options.device.starts_with("cuda")) throw InputError("--method exact runs on the CPU alone");
  return {kind.name, options.input, options.output, settings, options.budget};
}

}  // namespace

void HostThreads::for_each(std::size_t items, const std::function<void(std::size_t)>& work) const {
  static_cast<CpuDevice&>(*cpu_).parallel_for({0, static_cast<std::uint32_t>(items)}, 1,
                                              [&](JobRange run, int /*thread*/) {
                                                for (std::size_t item = run.first; item < run.last; ++item)
                                                  work(item);
                                              });
}

Verdict first_look(const Clues& clues, std::optional<std::uint64_t> effort) {
  const std::uint64_t brief = clues.shape.size() <= 9 ? 10'000 : clues.shape.size() <= 16 ? 100 : 1;
  return settle(clues, std::min(brief, effort.value_or(brief)));
}

BatchSolver::BatchSolver(const PuzzleKind& kind, const RunOptions& options, std::optional<std::uint64_t> effort)
    : effort_(effort), quiet_(options.quiet || !ranks_.is_first()), threads_(options.threads) {
  if (options.settings.method == "exact") {
    plan_ = exact_plan(kind, options);
    device_ = open_own_cores(options.threads);
    return;
  }
  device_ = open_device(options);
  const std::unique_ptr<Puzzle> any = kind.sample();  // settings do not depend on the clues
  plan_ = announce_plan(ranks_, make_plan(*any, options, *device_));
  if (options.budget == Budget{}) plan_.budget = usual_budget(plan_.settings);
  stops_.emplace(plan_.budget, any->scale(plan_.settings));
}

std::string BatchSolver::introduction(std::size_t puzzles) const {
  const Settings& settings = plan_.settings;
  return fmt::format(
      "{} on {}: {}{}, method {}{}", plan_.puzzle, readable_device(device()), counted(puzzles, "puzzle"),
      ranks_.count() > 1 ? " among " + counted(ranks_.count(), "rank") : "", settings.method,
      exact() ? "" : fmt::format(", seed {}, population {} each", settings.seed, settings.population));
}

// Several puzzles for each team that can run, so that the last hard ones leave the device idle only briefly.
std::size_t BatchSolver::part_size(std::span<const Entry> entries) const {
  std::size_t cells = 0;
  for (const Entry& entry : entries) cells = std::max(cells, entry.clues.givens.size());
  const std::size_t individuals = std::max(plan_.settings.population, 1U);
  const std::size_t bytes = 20 * cells + 3 * individuals * (cells + 64);
  const std::size_t wanted = std::max<std::size_t>(4 * device_->resident_teams(4), 1024);
  const std::size_t room = std::min(device_->free_bytes() / 2 / bytes, GaOptions::most_individuals / individuals);
  return std::clamp<std::size_t>(room, 1, wanted);
}

std::optional<Ending> BatchSolver::cut_short() const {
  if (stop_signal() != 0) return Ending::signal;
  return plan_.budget.seconds && clock_.seconds() >= *plan_.budget.seconds ? std::optional(Ending::time)
                                                                           : std::nullopt;
}

void BatchSolver::solve(std::span<const Entry> entries, const Taker& take) {
  const std::size_t part = std::ranges::min(ranks_.gather(part_size(entries))) * ranks_.count();
  const Stopwatch all_runs;
  ProgressPace pace(can_redraw());
  for (std::uint32_t run = 0; run < plan_.runs && agree_on_signal(ranks_) == 0; ++run) {
    if (run != 0) ++plan_.settings.seed;
    clock_ = {};
    evolved_ = {};
    for (std::size_t first = 0; first < entries.size() && agree_on_signal(ranks_) == 0; first += part) {
      if (!quiet_ && pace.due(all_runs.seconds())) {
        (can_redraw() ? redraw : tell)(fmt::format("{} of {}  {}", readable_count(run * entries.size() + first),
                                                   readable_count(plan_.runs * entries.size()),
                                                   readable_seconds(all_runs.seconds())));
      }
      const Share share = ranks_.share(std::min(part, entries.size() - first));
      const std::vector<Attempt> attempts = collect(solve_part(entries.subspan(first + share.first, share.count)));
      if (ranks_.is_first()) take(first, attempts);
    }
  }
  agree_on_signal(ranks_);
}

std::vector<Attempt> BatchSolver::collect(const std::vector<Attempt>& own) const {
  struct Head {
    Answer::Status status;
    std::optional<bool> unique;
    std::optional<Ending> ending;
    std::uint32_t cells;
    Summary summary;
  };
  if (ranks_.count() == 1) return own;
  std::vector<Head> heads;
  Grid grids;
  for (const auto& [answer, summary, ending] : own) {
    heads.push_back(
        {answer.status, answer.unique, ending, static_cast<std::uint32_t>(answer.grid.size()), summary});
    grids.insert(grids.end(), answer.grid.begin(), answer.grid.end());
  }
  grids = ranks_.collect_items<Grid::value_type>(grids);
  std::vector<Attempt> all;
  for (auto grid = grids.begin(); const Head& head : ranks_.collect_items<Head>(heads)) {
    all.push_back({{head.status, Grid(grid, grid + head.cells), head.unique}, head.summary, head.ending});
    grid += head.cells;
  }
  return all;
}

std::vector<Attempt> BatchSolver::solve_part(std::span<const Entry> entries) {
  std::vector<Attempt> attempts(entries.size());
  std::vector<Verdict> verdicts(entries.size());
  const auto effort_for = [&](const Clues& clues) { return effort_.value_or(usual_effort(clues.shape)); };
  threads_.for_each(entries.size(), [&](std::size_t i) {
    const Clues& clues = entries[i].clues;
    if (!entries[i].fault.empty()) return;
    attempts[i].ending = cut_short();
    if (!attempts[i].ending) verdicts[i] = exact() ? settle(clues, effort_for(clues)) : first_look(clues, effort_);
    attempts[i].answer =
        exact() || verdicts[i].impossible() ? exact_answer(clues, verdicts[i]) : Answer{Answer::Status::unsolved};
  });
  if (exact()) return attempts;

  std::map<int, std::vector<std::size_t>> by_size;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (attempts[i].answer.status != Answer::Status::unsolved || attempts[i].ending) continue;
    by_size[entries[i].clues.shape.size()].push_back(i);
  }

  // A puzzle's random numbers follow from how many of its size were evolved before it, by whichever ranks.
  BySize counts{}, firsts{};
  for (const auto& [size, chosen] : by_size) counts.at(size) = chosen.size();
  for (int rank = 0; const BySize& theirs : ranks_.gather(counts)) {
    if (rank++ == ranks_.rank()) firsts = evolved_;
    std::ranges::transform(evolved_, theirs, evolved_.begin(), std::plus());
  }
  for (const auto& [size, chosen] : by_size) evolve(entries, chosen, firsts[size], attempts);

  threads_.for_each(entries.size(), [&](std::size_t i) {
    Answer& answer = attempts[i].answer;
    if (answer.grid.empty()) return;
    const Clues& clues = entries[i].clues;
    check_grid(clues, answer.grid, attempts[i].summary.best, plan_.settings, *device_);
    const bool solved = attempts[i].summary.best == 0;
    if (!verdicts[i].settled() && !cut_short())
      verdicts[i] = settle(clues, effort_for(clues), solved ? answer.grid : Grid{});
    if (verdicts[i].impossible()) answer = {Answer::Status::impossible};
    if (solved) answer = {Answer::Status::solved, answer.grid, verdicts[i].unique()};
  });
  return attempts;
}

void BatchSolver::evolve(std::span<const Entry> entries, const std::vector<std::size_t>& chosen,
                         std::uint32_t first, std::span<Attempt> attempts) {
  Batch batch{entries[chosen.front()].clues.shape};
  for (const std::size_t i : chosen) add_to(batch, entries[i].clues);
  const std::unique_ptr<Search> search = make_search(*device_, batch, plan_.settings, first);
  search->allocate();

  std::vector<Summary> summaries;
  const auto running = [&](const Summary& summary) { return stops_->rules().met_by(summary) == Stop::none; };
  do {
    search->advance({.stops = stops_->rules()});
    summaries = search->summaries();
  } while (std::ranges::any_of(summaries, running) && !cut_short());

  const Grid grids = best_grids(*search);
  const std::ptrdiff_t cells = batch.shape.cells();
  for (std::ptrdiff_t k = 0; k < std::ssize(chosen); ++k) {
    Attempt& attempt = attempts[chosen[k]];
    attempt.summary = summaries[k];
    attempt.ending = running(attempt.summary) ? cut_short() : stops_->met_by({attempt.summary});
    if (attempt.summary.generations != 0)
      attempt.answer.grid.assign(grids.begin() + k * cells, grids.begin() + (k + 1) * cells);
  }
}

}  // namespace evo::sudoku
