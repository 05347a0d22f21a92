// The names and ranges of the GA's options.
#include "puzzles/common/ga_settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/device/bits.h"
#include "puzzles/common/errors.h"

namespace evo {
namespace {

constexpr std::uint32_t smallest_island = 2;

// In the order of the enumerations.
std::vector<std::string> selections() { return {"uniform", "tournament", "roulette", "ranked-roulette"}; }
std::vector<std::string> schedules() { return {"auto", "phases", "resident"}; }

}  // namespace

std::size_t place_of_choice(const Settings& settings, std::string_view name,
                            const std::vector<std::string>& words) {
  const auto word = std::ranges::find(words, settings.word(name));
  if (word == words.end()) throw InputError(fmt::format("--{}: '{}' is not known", name, settings.word(name)));
  return word - words.begin();
}

std::vector<Parameter> ga_parameters(const std::vector<Parameter>& more) {
  constexpr double most = GaOptions::most_individuals;
  std::vector<Parameter> parameters{
      {.name = "selection", .help = "How parents are picked", .choices = selections()},
      {"tournament-size", "Individuals in a tournament", 1, 1024, true},
      {"elites", "Best parents that live on in an island; with all, parents and children compete", 0, most, true},
      {.name = "duplicates", .help = "Whether copies rank last or keep their place", .choices = {"last", "keep"}},
      {"migrants", "Individuals that each island sends to the next", 0, most, true},
      {"migrate-every", "Generations between migrations", 1, 1e9, true},
      {.name = "schedule", .help = "How the device shares the work; same result", .choices = schedules()},
  };
  parameters.insert(parameters.end(), more.begin(), more.end());
  return parameters;
}

std::uint32_t island_size(const Settings& settings, std::uint32_t smallest) {
  const std::uint32_t size = settings.population / settings.islands;
  if (size < smallest || settings.population % settings.islands != 0) {
    throw InputError(fmt::format("--population {} does not make {} equal island(s) of {} or more; try {}",
                                 settings.population, settings.islands, smallest,
                                 std::uint64_t{std::max(size, smallest)} * settings.islands));
  }
  return size;
}

void default_to_ga(Settings& settings, const GaOptions& method) {
  if (settings.population == 0) {
    const std::uint64_t size = std::max(divide_up(method.island_size, settings.islands), smallest_island);
    settings.population = static_cast<std::uint32_t>(std::min<std::uint64_t>(size * settings.islands, ~0U));
  }
  if (settings.population > GaOptions::most_individuals) {
    throw InputError(
        fmt::format("--population {} is past the limit of {}", settings.population, GaOptions::most_individuals));
  }
  const std::uint32_t size = island_size(settings, smallest_island);
  const auto number = [](std::uint32_t count) { return static_cast<double>(count); };
  settings.default_to("selection", selections()[static_cast<int>(method.selection)]);
  settings.default_to("tournament-size", number(method.tournament_size));
  settings.default_to("elites", number(std::min(method.elites, size)));
  settings.default_to("duplicates", method.duplicates_last ? "last" : "keep");
  settings.default_to("migrants", number(std::min(method.migrants, size)));
  settings.default_to("migrate-every", number(method.migrate_every));
  settings.default_to("schedule", schedules()[static_cast<int>(method.schedule)]);
  if (settings.word("schedule") == "resident" && size > GaOptions::largest_resident_island) {
    throw InputError(fmt::format("--schedule resident takes islands of up to {}, not {}; use more --islands",
                                 GaOptions::largest_resident_island, size));
  }
}

GaOptions ga_options(const Settings& settings) {
  const auto count = [&](std::string_view name) { return static_cast<std::uint32_t>(settings.number(name)); };
  return {.seed = settings.seed,
          .islands = settings.islands,
          .island_size = settings.population / settings.islands,
          .selection = chosen<Selection>(settings, "selection", selections()),
          .tournament_size = count("tournament-size"),
          .elites = count("elites"),
          .duplicates_last = settings.word("duplicates") == "last",
          .migrants = count("migrants"),
          .migrate_every = count("migrate-every"),
          .schedule = chosen<Schedule>(settings, "schedule", schedules()),
          .ranks = settings.ranks};
}

}  // namespace evo
