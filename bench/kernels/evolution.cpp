// The engine's own cost: N queens on a small board, whose operators are nearly free.
#include "bench/support/devices.h"
#include "tests/support/queens/queens.h"

namespace evo::bench {
namespace {

constexpr int board = 12;

void generations(benchmark::State& state, Device& device, const GaOptions& options, std::uint64_t at_once) {
  const auto search = EVO_DISPATCH(queens::make_search, device, board, options);
  search->allocate();
  StopRules stops{.generations = 2};
  search->run_until(stops);
  while (state.KeepRunning()) {
    stops.generations += at_once;
    search->run_until(stops);
  }
  const Elite best = search->best(0);
  if (queens::make_puzzle(board)->rescore(best, {}) != best.cost) throw std::runtime_error("a wrong cost");
  state.counters["child"] = seconds_per(static_cast<double>(at_once * options.instances * options.island_size));
}

const bool million = on_each_device("ga/one-island-of-a-million", [](benchmark::State& state, Device& device) {
  generations(state, device, {.island_size = 1'000'000}, 1);
});

const bool resident = on_each_device("ga/20000-instances-of-8", [](benchmark::State& state, Device& device) {
  generations(state, device, {.instances = 20'000, .island_size = 8}, 8);
});

}  // namespace
}  // namespace evo::bench
