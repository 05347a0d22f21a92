// The jigsaw's tables and crossover, on 540 pieces of 28 pixels: a McGill photograph if the datasets are at hand,
// and else a made-up picture.
#include "bench/support/devices.h"
#include "kernels/jigsaw/seam_tables.h"
#include "puzzles/jigsaw/key.h"
#include "puzzles/jigsaw/measure.h"
#include "puzzles/jigsaw/rules.h"
#include "puzzles/jigsaw/sample.h"
#include "puzzles/jigsaw/shuffling.h"
#include "puzzles/pictures/picture_files.h"

namespace evo::jigsaw {
namespace {

Tiles puzzle() {
  const auto photograph = bench::dataset("jigsaw/mcgill540/1.jpg");
  const Picture picture = photograph && pictures_available() ? read_picture(*photograph) : clouds({756, 560}, 1);
  return shuffle(cut(picture, {28, 28}, "the picture"), 1).tiles;
}

void tables(benchmark::State& state, Device& device, bool dense) {
  const Tiles tiles = puzzle();
  const Borders borders = borders_of(tiles);
  const Options options{.grid = tiles.grid, .dense = dense};
  std::optional<SeamTables> built;
  while (state.KeepRunning()) {
    built.emplace(device, borders, options).build_alone();
  }
  const Rules rules(borders, options, built.value().rivals().read());
  const std::vector<Pose> best = built->candidates().read(0, 2);
  if (rules.seam_cost(east, 0, best[0]) > rules.seam_cost(east, 0, best[1]) ||
      (dense && built->costs().read(1, 1).front() != rules.seam_cost(east, 0, 1))) {
    throw std::runtime_error("a wrong seam cost");
  }
  state.counters["seam"] = bench::seconds_per(2.0 * tiles.count() * tiles.count());
}

// A whole generation: breeding, scoring and ranking. When every piece mutates, each is placed by judgement, as in
// a first generation.
void children(benchmark::State& state, Device& device, std::uint64_t warm_up, double mutation) {
  const Tiles tiles = puzzle();
  const Options options{.grid = tiles.grid,
                        .ga = {.island_size = std::max(1024U, 4 * device.resident_teams(32))},
                        .mutation = mutation};
  const auto search = EVO_DISPATCH(make_search, device, borders_of(tiles), options);
  search->allocate();
  StopRules stops{.generations = warm_up};
  search->run_until(stops);
  while (state.KeepRunning()) {
    ++stops.generations;
    search->run_until(stops);
  }
  const Elite best = search->best(0);
  if (Rules(borders_of(tiles), options, Elite::unpack<Pose>(best.evidence)).cost(best.genes<Pose>()) !=
      best.cost) {
    throw std::runtime_error("a wrong cost");
  }
  state.counters["piece"] = bench::seconds_per(static_cast<double>(options.ga.island_size) * tiles.count());
}

const bool seams =
    bench::on_each_device("jigsaw/tables", [](auto& state, auto& device) { tables(state, device, true); });
const bool lists =
    bench::on_each_device("jigsaw/lists", [](auto& state, auto& device) { tables(state, device, false); });
const bool judged = bench::on_each_device("jigsaw/nothing-inherited",
                                          [](auto& state, auto& device) { children(state, device, 1, 1); });
const bool converged = bench::on_each_device(
    "jigsaw/converged", [](auto& state, auto& device) { children(state, device, 20, Options().mutation); });

}  // namespace
}  // namespace evo::jigsaw
