// What the jigsaw's searches share: tables to build first, and genomes with a margin to take off.
#pragma once

#include "kernels/evolution/ga.h"
#include "kernels/jigsaw/seam_tables.h"

namespace evo::jigsaw {
inline namespace EVO_BUILD {

// Gives each child the tables of its own puzzle. The problem has a member `seams`.
template <class Problem>
struct ByPuzzle : Problem {
  using Team = evo::Team<Problem::team_width>;

  EVO_DEVICE void create(Team team, Birth& birth, Pose* child) const
    requires requires(Problem problem) { problem.create(team, birth, child); }
  {
    of(birth).create(team, birth, child);
  }
  EVO_DEVICE void breed(Team team, Birth& birth, const Pose* mother, const Pose* father, Pose* child) const {
    of(birth).breed(team, birth, mother, father, child);
  }
  EVO_DEVICE Cost evaluate(Team team, Birth& birth, const Pose* genome) const {
    return of(birth).evaluate(team, birth, genome);
  }

 private:
  [[nodiscard]] EVO_DEVICE Problem of(const Birth& birth) const {
    Problem own = *this;
    own.seams = own.seams.of_puzzle(birth.instance);
    return own;
  }
};

template <class Problem>
class SearchWithTables : public Ga<ByPuzzle<Problem>, Schedule::phases> {
 public:
  SearchWithTables(Device& device, const Borders& borders, const Options& options, const Problem& problem)
      : Ga<ByPuzzle<Problem>, Schedule::phases>(device, options.ga, {problem}), tables_(device, borders, options) {
    this->add_part(tables_);
  }

  Elite best(std::uint32_t instance) override {
    const Elite padded = GaSearch::best(instance);
    std::vector<Pose> order = padded.genes<Pose>();
    std::erase(order, tables_.view().nothing);
    const std::size_t places = tables_.view().rival_places();
    std::vector<std::byte> evidence = Elite::pack(tables_.rivals().read(instance * places, places));
    std::ranges::copy(Elite::pack(tables_.weights()), std::back_inserter(evidence));
    return {padded.cost, Elite::pack(order), std::move(evidence)};
  }

 protected:
  bool prepare(double seconds) override {
    this->problem().seams = tables_.view();
    return tables_.build(seconds);
  }

 private:
  SeamTables tables_;
};

}  // namespace EVO_BUILD
}  // namespace evo::jigsaw
