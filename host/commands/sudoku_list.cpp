// A part of the list goes to the device as one search for each size in it.
#include "host/commands/sudoku_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "host/cluster/rank_device.h"
#include "host/store/checkpoint.h"
#include "kernels/device/error.h"
#include "kernels/sudoku/exact.h"
#include "puzzles/common/wording.h"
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

std::uint64_t brief_effort(Shape shape, std::optional<std::uint64_t> effort) {
  const std::uint64_t brief = shape.size() <= 9 ? 10'000 : shape.size() <= 16 ? 100 : 1;
  return std::min(brief, effort.value_or(brief));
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

// An attempt, less its grid, which follows it.
struct StoredAttempt {
  Summary summary;
  double seconds, cpu_seconds;
  Answer::Status status;
  std::optional<bool> unique;
  std::optional<Ending> ending;
};

// One that a signal has cut short is made again by `resume`.
void store(const Attempt& attempt, bool finished, BatchItem& item) {
  const auto& [answer, summary, ending, seconds, cpu_seconds] = attempt;
  item.set(item_bytes(StoredAttempt{summary, seconds, cpu_seconds, answer.status, answer.unique, ending},
                      {reinterpret_cast<const char*>(answer.grid.data()), answer.grid.size()}),
           finished);
}

Attempt stored_attempt(const BatchItem& item) {
  const auto [head, grid] = item_fields<StoredAttempt>(item);
  return {{head.status, Grid(grid.begin(), grid.end()), head.unique},
          head.summary,
          head.ending,
          head.seconds,
          head.cpu_seconds};
}

// A full grid, which a search solves at no cost.
Clues solved_like(const Clues& model) {
  Clues clues = model;
  const auto [width, height] = model.shape;
  for (int cell = 0, size = model.shape.size(); cell < model.shape.cells(); ++cell) {
    const int row = cell / size;
    clues.givens[cell] = (row % height * width + row / height + cell) % size + 1;
  }
  if (clues.frame) clues.frame = frame_of(clues.givens);
  return clues;
}

std::uint64_t fingerprint_of(std::span<const Entry> entries) {
  std::uint64_t sum = 0;
  for (const auto& [line, clues, fault] : entries) {
    sum = hash64(sum, checksum({reinterpret_cast<const char*>(clues.givens.data()), clues.givens.size()}));
    if (clues.frame) sum = hash64(sum, checksum(item_bytes(*clues.frame)));
  }
  return sum;
}

}  // namespace

Verdict first_look(const Clues& clues, std::optional<std::uint64_t> effort) {
  return settle(clues, brief_effort(clues.shape, effort));
}

ListSolver::ListSolver(const PuzzleKind& kind, std::span<const Entry> entries, const RunOptions& options,
                       std::optional<std::uint64_t> effort)
    : entries_(entries), effort_(effort), threads_(options.threads) {
  std::array<std::uint32_t, Shape::largest + 1> by_size{};
  for (const Entry& entry : entries)
    numbers_.push_back(entry.fault.empty() ? by_size.at(entry.clues.shape.size())++ : 0);
  if (options.settings.method == "exact") {
    plan_ = exact_plan(kind, options);
    device_ = open_own_cores(options.threads);
    return;
  }
  const std::unique_ptr<Puzzle> any = kind.sample();  // settings do not depend on the clues
  device_ = open_device(options, *any, [&](const Plan& plan) {
    double seconds = 0;
    for (const Entry& entry : entries) seconds += core_seconds(entry.clues.shape, plan.settings, plan.budget);
    return seconds;
  });
  plan_ = announce_plan(Cluster::launched().ranks(), make_plan(*any, options, *device_));
  if (options.budget == Budget{}) plan_.budget = usual_budget(plan_.settings);
  stops_.emplace(plan_.budget, any->scale(plan_.settings));
}

std::string ListSolver::introduction() const {
  const int ranks = Cluster::launched().ranks().count();
  const Settings& settings = plan_.settings;
  return fmt::format(
      "{} on {}: {}{}, method {}{}", plan_.puzzle, readable_device(device()), counted(entries_.size(), "puzzle"),
      ranks > 1 ? " among " + counted(ranks, "rank") : "", settings.method,
      exact() ? "" : fmt::format(", seed {}, population {} each", settings.seed, settings.population));
}

// Several puzzles for each team that can run, so that the last hard ones leave the device idle only briefly.
std::size_t ListSolver::part_size() const {
  std::size_t cells = 0;
  for (const Entry& entry : entries_) cells = std::max(cells, entry.clues.givens.size());
  const std::size_t individuals = std::max(plan_.settings.population, 1U);
  const std::size_t bytes = 20 * cells + 3 * individuals * (cells + 64);
  const std::size_t wanted = std::max<std::size_t>(16 * device_->resident_teams(32), 1024);
  const std::size_t room = std::min(device_->free_bytes() / 2 / bytes, GaOptions::most_individuals / individuals);
  return std::clamp<std::size_t>(room, 1, wanted);
}

std::optional<Ending> ListSolver::cut_short() const {
  if (observer_->stop_requested()) return Ending::signal;
  return plan_.budget.seconds && clock_.seconds() - run_began_ >= *plan_.budget.seconds
             ? std::optional(Ending::time)
             : std::nullopt;
}

void ListSolver::run(ListRun& list, Taker take) {
  observer_ = &list.observer();
  take_ = std::move(take);
  const std::size_t taken = list.run(*this, fingerprint_of(entries_)).taken;
  if (list.ranks().is_first()) take_untried(taken);
}

void ListSolver::run(Observer& observer, Taker take) {
  observer_ = &observer;
  take_ = std::move(take);
  BatchStorage nowhere;
  take_untried(run_batch(*this, observer, alone(), nowhere).taken);
}

void ListSolver::take_untried(std::size_t taken) const {
  if (taken % entries_.size() == 0) return;
  std::vector<Attempt> untried;
  for (const Entry& entry : entries_.subspan(taken % entries_.size()))
    untried.push_back(entry.fault.empty() ? Attempt{{Answer::Status::unsolved}, {}, Ending::signal} : Attempt{});
  take_(taken, untried);
}

void ListSolver::take(std::size_t first, std::span<const BatchItem> items) {
  std::vector<Attempt> attempts(items.size());
  std::ranges::transform(items, attempts.begin(), stored_attempt);
  take_(first, attempts);
}

void ListSolver::solve(std::size_t first, std::span<BatchItem> items) {
  for (std::size_t done = 0, count = 0; done < items.size(); done += count) {
    count = std::min(items.size() - done, entries_.size() - (first + done) % entries_.size());
    if (const std::size_t run = (first + done) / entries_.size(); std::exchange(run_, run) != run)
      run_began_ = clock_.seconds();
    solve_within_run((first + done) % entries_.size(), items.subspan(done, count));
  }
}

void ListSolver::solve_within_run(std::size_t first, std::span<BatchItem> items) {
  const Stopwatch clock;
  const double cpu_before = cpu_seconds();
  std::vector<Task> tasks;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!items[i].finished) tasks.push_back({first + i});
  }
  if (device().is_gpu() && !cut_short()) prove_unique_on_device(tasks);
  threads_.for_each(tasks.size(), [&](std::size_t i) { look_first(tasks[i]); });

  std::map<int, std::vector<Task*>> by_size;
  for (Task& task : tasks) {
    if (!exact() && task.attempt.answer.status == Answer::Status::unsolved && !task.attempt.ending)
      by_size[entries_[task.entry].clues.shape.size()].push_back(&task);
  }
  for (const auto& [size, chosen] : by_size) evolve(chosen);

  const double seconds = clock.seconds(), spent = cpu_seconds() - cpu_before;
  for (auto& [entry, attempt] : tasks) {
    attempt.seconds = seconds / tasks.size();
    attempt.cpu_seconds = spent / tasks.size();
    store(attempt, attempt.ending != Ending::signal, items[entry - first]);
  }
}

// The host confirms every other verdict, since those are rare and change what is reported.
void ListSolver::prove_unique_on_device(std::span<Task> tasks) const {
  std::vector<Answer*> plain;
  Grid givens;
  for (Task& task : tasks) {
    const Entry& entry = entries_[task.entry];
    if (!entry.fault.empty() || entry.clues.shape != Shape{} || entry.clues.frame) continue;
    plain.push_back(&task.attempt.answer);
    givens.insert(givens.end(), entry.clues.givens.begin(), entry.clues.givens.end());
  }
  const auto found = EVO_DISPATCH(enumerate_solutions, *device_, givens, brief_effort(Shape{}, effort_));
  for (std::size_t k = 0; k < plain.size(); ++k) {
    if (found[k].exhausted && found[k].solutions == 1) plain[k]->unique = true;
  }
}

void ListSolver::look_first(Task& task) const {
  const auto& [line, clues, fault] = entries_[task.entry];
  Answer& answer = task.attempt.answer;
  if (!fault.empty()) return;
  answer.status = Answer::Status::unsolved;
  task.attempt.ending = cut_short();
  if (task.attempt.ending || answer.unique) return;
  const Verdict verdict = exact() ? settle(clues, effort_for(clues)) : first_look(clues, effort_);
  answer.unique = verdict.unique();
  if (exact() || verdict.impossible()) answer = exact_answer(clues, verdict);
}

// A puzzle's random numbers follow from its number, and a search numbers its instances in a row. So a solved grid
// takes the place of any puzzle in between that needs no search.
void ListSolver::evolve(std::span<Task* const> tasks) const {
  const Clues& model = entries_[tasks.front()->entry].clues;
  const Clues solved = solved_like(model);
  const std::uint32_t first = numbers_[tasks.front()->entry];
  Batch batch{model.shape};
  for (std::uint32_t next = first; const Task* task : tasks) {
    while (next++ < numbers_[task->entry]) add_to(batch, solved);
    add_to(batch, entries_[task->entry].clues);
  }
  Settings settings = plan_.settings;
  settings.seed += run_;
  const std::unique_ptr<Search> search = make_search(*device_, batch, settings, first);
  search->allocate();
  const auto summaries = advance_instances(*search, stops_->rules(), [&] { return cut_short().has_value(); });

  const Grid grids = best_grids(*search);
  const std::ptrdiff_t cells = batch.shape.cells();
  for (Task* task : tasks) {
    const std::ptrdiff_t instance = numbers_[task->entry] - first;
    auto& attempt = task->attempt;
    attempt.summary = summaries[instance];
    attempt.ending = stops_->met_by({attempt.summary});
    if (!attempt.ending) attempt.ending = cut_short();
    if (attempt.summary.generations != 0)
      attempt.answer.grid.assign(grids.begin() + instance * cells, grids.begin() + (instance + 1) * cells);
  }
}

void ListSolver::check(std::size_t first, std::span<BatchItem> items) const {
  threads_.for_each(exact() ? 0 : items.size(), [&](std::size_t i) {
    if (!items[i].changed) return;
    const Clues& clues = entries_[(first + i) % entries_.size()].clues;
    Attempt attempt = stored_attempt(items[i]);
    Answer& answer = attempt.answer;
    const bool solved = attempt.summary.best == 0;
    const bool in_doubt = !answer.grid.empty() && !answer.unique;
    if (!answer.grid.empty()) check_grid(clues, answer.grid, attempt.summary.best, plan_.settings, *device_);
    if (in_doubt && !cut_short()) {
      const Verdict verdict = settle(clues, effort_for(clues), solved ? answer.grid : Grid{});
      answer = verdict.impossible() ? Answer{Answer::Status::impossible}
                                    : Answer{answer.status, answer.grid, verdict.unique()};
    }
    if (solved) answer.status = Answer::Status::solved;
    if (!solved) answer.unique.reset();
    store(attempt, items[i].finished && (!in_doubt || !observer_->stop_requested()), items[i]);
  });
}

}  // namespace evo::sudoku
