// The two hunts under Blackwood's ten-break schedule: placements, and arrivals at depth 245, which come in bursts.
// Each repetition is another seed. The board is the real one if the datasets are at hand, and else a generated
// one.
#include "bench/support/devices.h"
#include "kernels/eternity/hunt.h"
#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/reading.h"
#include "puzzles/eternity/rules.h"

namespace evo::bench {
namespace {

using namespace eternity;

void hunt(benchmark::State& state, Device& device, HuntOptions options, std::uint64_t rounds) {
  static std::uint64_t seed = 0;
  const auto real = dataset("eternity/pieces.txt");
  const Instance instance = real ? read_pieces(*real).instance : generate(16, 16, 1).instance;
  options.breaks = {201, 206, 211, 216, 221, 225, 229, 233, 237, 239};
  double placements = 0;
  double arrivals = 0;
  while (state.KeepRunning()) {
    options.seed = ++seed;
    const auto search = make_hunt(device, instance, options);
    search->allocate();
    search->run_until({.generations = rounds});
    const Elite best = search->best(0);
    if (static_cast<Cost>(cost_of(instance, best.genes<Placement>())) != best.cost)
      throw std::runtime_error("a wrong score");
    Census census = search->census().value();
    placements += static_cast<double>(census.evaluations);
    arrivals += static_cast<double>(census.depths[245]);
  }
  state.counters["placements"] = {placements, benchmark::Counter::kIsRate};
  state.counters["arrivals"] = {arrivals, benchmark::Counter::kIsRate};
}

// Each runs until its rounds have reached their full size.
const bool openings = on_each_device("eternity/openings", [](benchmark::State& state, Device& device) {
  const std::uint32_t doublings = device.info().is_gpu() ? 11 : 8;
  hunt(state, device, {.population = 1024U << doublings}, doublings + 2);
});

const bool backtrack = on_each_device("eternity/backtrack", [](benchmark::State& state, Device& device) {
  const bool gpu = device.info().is_gpu();
  hunt(state, device,
       {.population = gpu ? device.resident_teams(4) : 8, .restart = 1U << 27, .record_method = true},
       gpu ? 17 : 19);
});

}  // namespace
}  // namespace evo::bench
