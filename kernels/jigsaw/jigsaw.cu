// The jigsaw as a problem for the generic GA.
#include "kernels/jigsaw/jigsaw.h"

#include "kernels/jigsaw/band_exchange.h"
#include "kernels/jigsaw/growth.h"
#include "kernels/jigsaw/papers.h"
#include "kernels/jigsaw/search.h"

namespace evo::jigsaw {
namespace {

struct Assembly : CrossoverParams {
  using Gene = Pose;
  using Team = Growth::Team;
  static constexpr int team_width = Team::width;
  static constexpr std::uint32_t one_exchange_in = 4;

  bool exchanges_bands;

  [[nodiscard]] EVO_BOTH int genes() const { return layout.genes(); }
  [[nodiscard]] std::uint32_t scratch_bytes() const { return Growth::scratch_bytes(layout); }

  EVO_DEVICE void breed(Team team, Birth& birth, const Pose* mother, const Pose* father, Pose* child) const {
    if (exchanges_bands && mother != nullptr && birth.random.below(one_exchange_in) == 0)
      return exchange_in_band(team, layout, seams, birth.random, mother, child);
    Growth growth(team, *this, birth.random, birth.scratch);
    growth.learn(mother, father);
    growth.grow_into(child);
  }

  EVO_DEVICE Cost evaluate(Team team, Birth& /*birth*/, const Pose* genome) const {
    const Pose* const cells = genome + layout.stride;
    const int count = layout.ring - layout.stride;
    if (seams.dense()) {
      return team.sum(count, [&](int cell) {
        return capped(seams.tabled(cells[cell], east, cells[cell + 1])) +
               capped(seams.tabled(cells[cell], south, cells[cell + layout.stride]));
      });
    }
    Cost total = 0;
    for (int first = 0; first < count; first += Team::threads) {
      const int cell = smaller(first + team.thread(), count - 1);  // the last is in the margin, and costs nothing
      EVO_KEEP_LOOP
      for (int axis = 0; axis < 2; ++axis) {
        // Most seams head a shortlist, and those lie closer together than the memo's slots.
        const std::uint32_t pose = cells[cell], next = cells[cell + layout.step(axis)];
        const Pose* const listed = seams.shortlist_of(pose < seams.first_blank ? pose : 0, axis);
        const bool heads = larger(pose, next) < seams.first_blank && listed[0] == next;
        const std::uint32_t recalled = recall(team, seams, axis, pose, heads ? seams.nothing : next);
        total += capped(heads ? listed[Seams::shortlist] : recalled);
      }
    }
    return team.sum_over_threads(total);
  }

 private:
  // A wrong seam is wrong, however much: the cap keeps a few very bad ones from outweighing many good ones.
  EVO_DEVICE static std::uint32_t capped(std::uint32_t cost) {
    return cost == Seams::forbidden ? cost : smaller(cost, 3 * Seams::even);
  }
};

class GrowthSearch final : public SearchWithTables<Assembly> {
 public:
  GrowthSearch(Device& device, const Borders& borders, const Options& options)
      : SearchWithTables(device, borders, options,
                         {{Layout(options.grid), Chance(options.mutation)}, options.exchanges_bands}),
        pins_(named("pins"), options.pins) {}

 private:
  bool prepare(double seconds) override {
    problem().pins = pins_.data();
    problem().pin_count = static_cast<int>(pins_.size());
    return SearchWithTables::prepare(seconds);
  }

  Buffer<Pin> pins_;
};

}  // namespace

template <>
std::unique_ptr<GaSearch> make_search<this_backend>(Device& device, const Borders& borders,
                                                    const Options& options) {
  return std::make_unique<GrowthSearch>(device, borders, options);
}

template <>
std::unique_ptr<GaSearch> make_paper_search<this_backend>(Device& device, const Borders& borders,
                                                          const Options& options, Paper paper) {
  const Baseline problem{Layout(options.grid), paper, Chance(options.mutation)};
  return std::make_unique<SearchWithTables<Baseline>>(device, borders, options, problem);
}

}  // namespace evo::jigsaw
