// The jigsaw as a problem for the generic GA.
#include "kernels/jigsaw/jigsaw.h"

#include "kernels/jigsaw/growth.h"
#include "kernels/jigsaw/papers.h"
#include "kernels/jigsaw/search.h"

namespace evo::jigsaw {
namespace {

struct Assembly : Nursery {
  using Gene = Pose;
  using Team = Growth::Team;
  static constexpr int team_width = Team::width;

  [[nodiscard]] EVO_BOTH int genes() const { return layout.genes(); }
  [[nodiscard]] std::uint32_t scratch_bytes() const { return Growth::scratch_bytes(layout); }

  EVO_DEVICE void breed(Team team, Birth& birth, const Pose* mother, const Pose* father, Pose* child) const {
    Growth growth(team, *this, birth.random, birth.scratch);
    if (mother != nullptr) growth.learn(mother, father);
    growth.grow_into(child);
  }

  EVO_DEVICE Cost evaluate(Team team, Birth& /*birth*/, const Pose* genome) const {
    const Pose* const cells = genome + layout.stride;
    const auto total = [&](auto cost_of) {
      return team.sum(layout.ring - layout.stride, [&](int cell) {
        return capped(cost_of(east, cells[cell], cells[cell + 1])) +
               capped(cost_of(south, cells[cell], cells[cell + layout.stride]));
      });
    };
    if (seams.dense()) {
      return total([&](int axis, Pose first, Pose next) { return seams.tabled(first, axis, next); });
    }
    return total([&](int axis, Pose first, Pose next) { return recall(seams, axis, first, next); });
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
      : SearchWithTables(device, borders, options, {{Layout(options.grid), Chance(options.mutation)}}),
        pins_(options.pins) {}

  void visit_state(const BufferVisitor& visit) override {
    SearchWithTables::visit_state(visit);
    visit("pins", pins_, Keep::work);
  }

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
