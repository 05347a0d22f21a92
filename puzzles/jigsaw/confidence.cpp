// A search makes every seam look as good as it can, so seams alone flatter a wrong picture. But it cannot use a
// piece twice: in a wrong picture, most cells would be better filled by a piece that lies elsewhere.
#include "puzzles/jigsaw/confidence.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace evo::jigsaw {
namespace {

// The seams round a cell.
class Surround {
 public:
  Surround(std::span<const Pose> cells, int cell, const Instance& instance, const Rules& rules)
      : instance_(instance), rules_(rules), own_(cells[cell]) {
    const auto [columns, rows] = instance.tiles.grid;
    const auto meet = [&](int side, bool within, int next) {
      if (within && cells[next] < poses()) seams_.push_back({side, cells[next], doubt(own_, side, cells[next])});
    };
    if (own_ >= poses()) return;
    meet(east, (cell + 1) % columns != 0, cell + 1);
    meet(south, cell / columns + 1 < rows, cell + columns);
    meet(west, cell % columns != 0, cell - 1);
    meet(north, cell >= columns, cell - columns);
    std::ranges::sort(seams_, {}, &Seam::doubt);
  }

  [[nodiscard]] bool empty() const { return seams_.empty(); }

  // The constants were fitted to the accuracy of a hundred runs on damaged photographs and pages.
  [[nodiscard]] double chance_of_being_right() const {
    constexpr double sure = 0.9, steepness = 40, per_doubt = 2, offset = 0.015;
    const double doubt = mean_doubt();
    return doubt < sure ? 1 : 1 / (1 + std::exp(-steepness * (lead() + per_doubt * (1 - doubt) + offset)));
  }

 private:
  struct Seam {
    int side;
    int other;
    float doubt;
  };

  [[nodiscard]] double mean_doubt() const {
    double total = 0;
    for (const Seam& seam : seams_) total += std::min(seam.doubt, 1.5F);
    return total / static_cast<double>(seams_.size());
  }

  // By how much the mean doubt would rise with the best other pose in the cell, but for those that look the same.
  [[nodiscard]] double lead() const {
    constexpr double most_lead = 0.3, most_recovered = 0.5;
    const auto count = static_cast<double>(seams_.size());
    double least = most_lead * count;
    const auto look = [&](int pose) { return posed(instance_.tiles, placed_as(instance_.turning(), pose)); };
    const Picture own_look = look(own_);
    for (int pose = 0; pose < poses(); ++pose) {
      if (instance_.turning().bits == 0 && instance_.tiles.pieces[pose] == own_look) continue;
      double excess = 0;
      for (const Seam& seam : seams_) {
        excess += doubt(pose, seam.side, seam.other) - seam.doubt;
        if (excess > least + most_recovered) break;
      }
      if (excess < least && (excess != 0 || look(pose) != own_look)) least = excess;
    }
    return least / count;
  }

  [[nodiscard]] int poses() const { return static_cast<int>(instance_.turning().pose(instance_.tiles.count())); }
  [[nodiscard]] float doubt(int pose, int side, int other) const {
    return side < west ? rules_.doubt(side, pose, other) : rules_.doubt(opposite(side), other, pose);
  }

  const Instance& instance_;
  const Rules& rules_;
  int own_;
  std::vector<Seam> seams_;  // the surest first
};

}  // namespace

double expected_accuracy(std::span<const Pose> cells, const Instance& instance, const Rules& rules) {
  constexpr std::size_t most_comparisons = 400'000, least_sampled = 32, most_sampled = 144;
  const std::size_t wanted =
      std::clamp(most_comparisons / instance.turning().pose(cells.size()), least_sampled, most_sampled);
  const std::size_t stride = divide_up(cells.size(), wanted);
  std::vector<bool> pinned(cells.size());
  for (const Pin& pin : instance.hints.pins) pinned[pin.row * instance.tiles.grid.columns + pin.column] = true;
  double total = 0, count = 0;
  for (std::size_t first = 0; first < cells.size(); first += stride) {
    const auto cell = static_cast<int>(first + hash(0, first) % std::min(stride, cells.size() - first));
    const Surround surround(cells, cell, instance, rules);
    if (surround.empty()) continue;
    total += pinned[cell] ? 1 : surround.chance_of_being_right();
    ++count;
  }
  return total / std::max(count, 1.0);
}

std::string advice(double confidence, const Instance& instance, Measure measure) {
  constexpr double low = 0.8, very_low = 0.6;
  if (confidence >= low) return {};
  std::vector<std::string> remedies;
  const auto offer = [&](bool applies, const char* remedy) {
    if (applies) remedies.emplace_back(remedy);
  };
  const bool lost = confidence < very_low, learned = measure == Measure::learned;
  offer(lost && !instance.rotate, "--rotate, if tiles may be turned");
  offer(lost && !instance.mirror, "--mirror, if they may be flipped");
  offer(lost, instance.tiles.names.empty() ? "another --piece" : "another --grid");
  offer(lost && !instance.tiles.names.empty(), "--pictures auto, if they are of several pictures");
  offer(!learned && can_learn(instance.tiles, instance.turning(), 0), "--measure learned");
  offer(learned, "another --gap or --trim, if the tiles' edges are lost or spoilt");
  offer(instance.hints.pins.empty(), "--reference, if you have the picture");
  offer(true, "--seams, to see where the doubt lies");
  return fmt::format("the result is probably wrong{}: about {:.0f}% of its seams are right. Try {}",
                     lost ? "" : " in places", 100 * confidence, fmt::join(remedies, "; "));
}

}  // namespace evo::jigsaw
