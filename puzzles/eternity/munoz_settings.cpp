// The names, ranges and defaults of munoz's options.
#include "puzzles/eternity/munoz_settings.h"

#include "puzzles/common/errors.h"
#include "puzzles/common/ga_settings.h"

namespace evo::eternity {

std::vector<Parameter> munoz_parameters() {
  return ga_parameters({
      {"crossover", "munoz: the share of children that take a rectangle from a second parent"},
      {"mutation", "munoz: the share of children with a piece or a region turned or swapped"},
      {.name = "objective",
       .help = "munoz: rank by matched edges, or also by whole 2x2 blocks, whole pieces or both",
       .choices = {"edges", "edges+blocks", "edges+pieces", "combined"}},
  });
}

void resolve_munoz(Settings& settings) {
  const MunozOptions usual;
  default_to_ga(settings, usual.ga);
  settings.default_to("crossover", usual.crossover);
  settings.default_to("mutation", usual.mutation);
  settings.default_to("objective", "edges");
  if (settings.word("schedule") == "resident") {
    throw InputError("--schedule resident is for small problems; munoz runs in phases");
  }
}

Budget munoz_budget(const Instance& instance) {
  constexpr std::uint64_t cells_in_all = 2'560'000'000;  // ten million boards of 16×16
  constexpr std::uint64_t most_boards = 10'000'000;
  return {.evaluations = std::min(cells_in_all / instance.cells(), most_boards)};
}

MunozOptions munoz_options(const Settings& settings) {
  const std::string& objective = settings.word("objective");
  return {.ga = ga_options(settings),
          .crossover = settings.number("crossover"),
          .mutation = settings.number("mutation"),
          .whole_blocks = objective == "edges+blocks" || objective == "combined",
          .whole_pieces = objective == "edges+pieces" || objective == "combined"};
}

}  // namespace evo::eternity
