// Breeding and judging a strategy, by each method.
#include "bench/support/devices.h"
#include "puzzles/tictactoe/puzzle.h"

namespace evo::tictactoe {
namespace {

void generations(benchmark::State& state, Device& device, const std::string& method) {
  const auto puzzle = make_puzzle();
  Settings settings{
      .method = method, .seed = 1, .population = puzzle->filling_population(device), .parameters = {}};
  puzzle->resolve(settings, {});
  const auto search = puzzle->make_search(device, settings);
  search->allocate();
  search->run_until({.generations = 10});
  const Summary before = search->summary();
  while (state.KeepRunning()) search->run_until({.generations = search->summary().generations + 1});
  const Summary after = search->summary();
  if (puzzle->rescore(search->best(0), settings) != after.best) throw std::runtime_error("the record is wrong");
  state.counters["strategy"] = bench::seconds_per(static_cast<double>(after.evaluations - before.evaluations) /
                                                  static_cast<double>(state.iterations()));
}

const bool registered = [] {
  for (const std::string method : {"hochmuth", "bhatt", "ling", "mohammadi"}) {
    bench::on_each_device("tictactoe/" + method,
                          [=](auto& state, auto& device) { generations(state, device, method); });
  }
  return true;
}();

}  // namespace
}  // namespace evo::tictactoe
