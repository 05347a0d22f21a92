// The jigsaw as a problem for the generic GA.
#include "kernels/jigsaw/jigsaw.h"

#include "kernels/evolution/ga.h"
#include "kernels/jigsaw/growth.h"
#include "kernels/jigsaw/seam_tables.h"

namespace evo::jigsaw {
namespace {

struct Assembly {
  using Gene = Piece;
  using Team = Growth::Team;
  static constexpr int team_width = Team::width;

  // A wrong seam is wrong, however much: the cap keeps a few very bad ones from outweighing many good ones.
  static constexpr std::uint32_t seam_cap = 3 * Seams::even;

  Layout layout;
  Chance mutation;
  Seams seams{};

  [[nodiscard]] EVO_BOTH int genes() const { return layout.genes(); }
  [[nodiscard]] std::uint32_t scratch_bytes() const { return Growth::scratch_bytes(layout); }

  EVO_DEVICE void create(Team team, Birth& birth, Piece* child) const {
    Growth(team, layout, seams, mutation, birth.random, birth.scratch).grow_into(child);
  }

  EVO_DEVICE void breed(Team team, Birth& birth, const Piece* mother, const Piece* father, Piece* child) const {
    Growth growth(team, layout, seams, mutation, birth.random, birth.scratch);
    growth.learn(mother, father);
    growth.grow_into(child);
  }

  EVO_DEVICE Cost evaluate(Team team, Birth& /*birth*/, const Piece* genome) const {
    const Piece* const cells = genome + layout.stride;
    return team.sum(layout.ring - layout.stride, [&](int cell) {
      return smaller(seams.cost(cells[cell], east, cells[cell + 1]), seam_cap) +
             smaller(seams.cost(cells[cell], south, cells[cell + layout.stride]), seam_cap);
    });
  }
};

class JigsawSearch final : public Ga<Assembly, Schedule::phases> {
 public:
  JigsawSearch(Device& device, const Borders& borders, const Options& options)
      : Ga(device, options.ga, {Layout(borders.grid), Chance(options.mutation)}), tables_(device, borders) {}

  void visit_state(const BufferVisitor& visit) override {
    Ga::visit_state(visit);
    tables_.visit_state(visit);
  }

  Elite best(std::uint32_t instance) override {
    const Elite padded = Ga::best(instance);
    std::vector<Piece> order = padded.genes<Piece>();
    std::erase(order, problem().seams.nothing);
    return {padded.cost, Elite::pack(order), Elite::pack(tables_.rivals().read())};
  }

 private:
  bool prepare(double seconds) override {
    problem().seams = tables_.view();
    return tables_.build(seconds);
  }

  SeamTables tables_;
};

}  // namespace

template <>
std::unique_ptr<GaSearch> make_search<this_backend>(Device& device, const Borders& borders,
                                                    const Options& options) {
  return std::make_unique<JigsawSearch>(device, borders, options);
}

}  // namespace evo::jigsaw
