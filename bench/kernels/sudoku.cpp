// Sudoku's GAs on a batch of generated puzzles, the exact search, and the rater's networks.
#include "bench/support/devices.h"
#include "puzzles/frame/training.h"
#include "puzzles/sudoku/exact.h"
#include "puzzles/sudoku/generate.h"
#include "puzzles/sudoku/methods.h"

namespace evo::sudoku {
namespace {

const std::vector<Clues>& extreme_puzzles() {
  static const std::vector<Clues> puzzles = [] {
    std::vector<Clues> made(128);
    for (std::uint32_t i = 0; i < made.size(); ++i) made[i] = generate({.level = Level::extreme}, 1, i).clues;
    return made;
  }();
  return puzzles;
}

// The puzzles are repeated until there are several for each team.
void evolve_batch(benchmark::State& state, Device& device, const char* method, const StopRules& stops) {
  const std::vector<Clues>& puzzles = extreme_puzzles();
  const std::size_t count = std::max<std::size_t>(4 * device.resident_teams(4), puzzles.size());
  Batch batch;
  for (std::size_t i = 0; i < count; ++i) add_to(batch, puzzles[i % puzzles.size()]);
  Settings settings{.method = method, .seed = 1, .parameters = {}};
  resolve(settings);
  double children = 0;
  while (state.KeepRunning()) {
    const auto search = make_search(device, batch, settings);
    search->allocate();
    search->run_until(stops);
    const Elite best = search->best(0);
    if (cost_of(puzzles[0], best.genes<std::uint8_t>(), settings) != best.cost)
      throw std::runtime_error("a wrong cost");
    children = 0;
    for (const Summary& summary : search->summaries()) children += static_cast<double>(summary.evaluations);
  }
  state.counters["puzzle"] = bench::seconds_per(static_cast<double>(count));
  state.counters["child"] = bench::seconds_per(children);
}

void train_networks(benchmark::State& state, Device& device, const char* method) {
  constexpr std::uint32_t puzzles = 750;  // of which 500 are trained on, as in the paper
  std::vector<frame::Rated> rated;
  for (std::uint32_t number = 0; number < puzzles; ++number) {
    const Made made = generate({.sums = 36}, 1, number);
    rated.push_back({made.clues, made.rating.value});
  }
  const std::unique_ptr<Puzzle> training = frame::make_training(rated);
  Settings settings{.method = method, .seed = 1, .population = 100'000, .parameters = {}};
  training->resolve(settings, {});
  const std::unique_ptr<Search> search = training->make_search(device, settings);
  search->allocate();
  for (StopRules stops{.generations = 1}; state.KeepRunning(); ++stops.generations) search->run_until(stops);
  if (training->rescore(search->best(0), settings) != search->summary().best)
    throw std::runtime_error("a wrong cost");
  state.counters["network"] = bench::seconds_per(settings.population);
}

void prove_unique(benchmark::State& state) {
  const std::vector<Clues>& puzzles = extreme_puzzles();
  while (state.KeepRunning()) {
    for (const Clues& clues : puzzles) {
      if (settle(clues, usual_effort(clues.shape)).unique() != true) state.SkipWithError("not proved unique");
    }
  }
  state.counters["puzzle"] = bench::seconds_per(static_cast<double>(puzzles.size()));
}
BENCHMARK(prove_unique)->Name("sudoku/exact");

const bool propagation = bench::on_each_device("sudoku/propagation", [](benchmark::State& state, Device& device) {
  evolve_batch(state, device, "propagation", {.goal = 1});
});

const bool mantere = bench::on_each_device("sudoku/mantere", [](benchmark::State& state, Device& device) {
  evolve_batch(state, device, "mantere", {.generations = 20});
});

const bool dense = bench::on_each_device(
    "frame/dense-100000", [](benchmark::State& state, Device& device) { train_networks(state, device, "dense"); });

const bool alfs = bench::on_each_device(
    "frame/alfs-100000", [](benchmark::State& state, Device& device) { train_networks(state, device, "alfs"); });

}  // namespace
}  // namespace evo::sudoku
