// The list of methods, and the choice between them.
#include "puzzles/eternity/methods.h"

#include "puzzles/eternity/munoz_settings.h"

namespace evo::eternity {

std::vector<Method> methods() {
  return {{"munoz", "a plain GA on whole boards, with crossover and mutation of regions"}};
}

std::vector<Parameter> parameters() { return munoz_parameters(); }

void resolve(const Instance& /*instance*/, Settings& settings, const Budget& /*budget*/) {
  resolve_munoz(settings);
}

Budget default_budget(const Instance& instance, const Settings& /*settings*/) { return munoz_budget(instance); }

std::uint32_t filling_population(const Instance& /*instance*/, const Device& device) {
  return std::max(8 * device.resident_teams(32), 1024U);
}

std::unique_ptr<Search> make_search(Device& device, const Instance& instance, const Board& from,
                                    const Settings& settings) {
  return EVO_DISPATCH(make_munoz, device, instance, from, munoz_options(settings));
}

}  // namespace evo::eternity
