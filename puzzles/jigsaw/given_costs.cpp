// The costs take the place of the formula's dissimilarities, so each is then divided by its best rival's.
#include "puzzles/jigsaw/given_costs.h"

#include <fmt/format.h>

#include <cstring>

#include "puzzles/common/json.h"
#include "puzzles/common/method_table.h"
#include "puzzles/jigsaw/rules.h"

namespace evo::jigsaw {
namespace {

constexpr int given_format_version = 1;
constexpr float greatest_given = 0x1p30F;

const MethodTable<Options>& given_methods() {
  static const MethodTable<Options> table{
      {{"growth",
        "children grow from their parents' shared seams, then the surest piece first",
        {.grid = {}},
        {.generations = 200, .patience = 20},
        GaOptions{}}},
      {{{"mutation", "The chance that a piece inherits no neighbour"}, bound_to(&Options::mutation)}}};
  return table;
}

void check_given_size(Grid grid, std::size_t costs) {
  if (grid.columns < 1 || grid.rows < 1 || !grid.fits() || grid.cells() < 2 || grid.cells() > most_given_pieces)
    throw InputError(fmt::format("the grid must have from 2 to {} cells", most_given_pieces));
  if (costs != std::size_t{2} * grid.cells() * grid.cells())
    throw InputError(
        fmt::format("a grid of {0}x{1} needs two tables of {2}x{2} costs", grid.columns, grid.rows, grid.cells()));
}

// The tables add 1 to every cost, and keep 12 bits of it. So costs are moved to start at 0 or more, and scaled for
// that 1 to be small beside a typical second choice.
void normalise_given(std::vector<float>& costs, std::size_t pieces) {
  constexpr double typical = 64;
  std::vector<float> runners_up;
  double lowest = 0;
  for (std::size_t row = 0; row < 2 * pieces; ++row) {
    const std::span line(costs.data() + row * pieces, pieces);
    line[row % pieces] = HUGE_VALF;
    if (const auto bad = std::ranges::find_if(line, [](float cost) { return !(cost > -HUGE_VALF); });
        bad != line.end()) {
      throw InputError(fmt::format("the cost of piece {} {} piece {} is {}", bad - line.begin(),
                                   row < pieces ? "to the right of" : "below", row % pieces, *bad));
    }
    std::array<float, 2> least{};
    std::ranges::partial_sort_copy(line, least);
    lowest = std::min<double>(lowest, least[0]);
    runners_up.push_back(least[1]);
  }
  std::erase_if(runners_up, [&](float cost) { return cost == lowest || std::isinf(cost); });
  std::ranges::sort(runners_up);
  const double scale = runners_up.empty() ? typical : typical / (runners_up[runners_up.size() / 2] - lowest);
  for (float& cost : costs) cost = static_cast<float>(std::min<double>((cost - lowest) * scale, greatest_given));
}

class GivenCosts final : public Puzzle {
 public:
  GivenCosts(Grid grid, std::vector<float> costs) : grid_(grid) {
    borders_.poses = grid.cells();
    borders_.given = std::make_shared<const std::vector<float>>(std::move(costs));
  }

  [[nodiscard]] const PuzzleKind& kind() const override { return given_costs_kind(); }

  [[nodiscard]] std::string save() const override {
    const Json head{{"version", given_format_version}, {"columns", grid_.columns}, {"rows", grid_.rows}};
    return (head.dump() + '\n')
        .append(reinterpret_cast<const char*>(borders_.given->data()), borders_.given->size() * sizeof(float));
  }

  void resolve(Settings& settings, const Budget& /*budget*/) const override {
    given_methods().resolve(settings, given_methods().method(settings));
  }

  [[nodiscard]] Budget default_budget(const Settings& settings) const override {
    return given_methods().method(settings).budget;
  }

  [[nodiscard]] std::unique_ptr<Search> make_search(Device& device, const Settings& settings) const override {
    Options options = given_methods().options(settings);
    options.grid = grid_;
    options.ga = ga_options(settings);
    return EVO_DISPATCH(jigsaw::make_search, device, borders_, options);
  }

  [[nodiscard]] Scale scale(const Settings& /*settings*/) const override { return {.name = "seam cost"}; }

  [[nodiscard]] Cost rescore(const Elite& elite, const Settings& /*settings*/) const override {
    return Rules(borders_, {.grid = grid_}, Elite::unpack<Pose>(elite.evidence)).cost(elite.genes<Pose>());
  }

  [[nodiscard]] std::string text(const Elite& elite) const override {
    std::string rows;
    for (int cell = 0; const Pose piece : elite.genes<Pose>())
      rows += fmt::format("{:4}{}", piece, ++cell % grid_.columns == 0 ? '\n' : ' ');
    return rows;
  }

  void describe(const Elite& elite, Json& fields) const override {
    fields.update({{"rows", grid_.rows}, {"columns", grid_.columns}, {"order", elite.genes<Pose>()}});
  }

 private:
  Grid grid_;
  Borders borders_;
};

std::unique_ptr<Puzzle> load_given_costs(std::string_view saved) {
  const std::string_view head = saved.substr(0, saved.find('\n'));
  const Grid grid = read_json(head, [](const Json& json) {
    check_version(json.at("version"), given_format_version);
    return Grid{whole<int>(json.at("columns")), whole<int>(json.at("rows"))};
  });
  saved.remove_prefix(std::min(head.size() + 1, saved.size()));
  check_given_size(grid, saved.size() / sizeof(float));
  std::vector<float> costs(saved.size() / sizeof(float));
  std::memcpy(costs.data(), saved.data(), costs.size() * sizeof(float));
  if (!std::ranges::all_of(costs, [](float cost) { return cost >= 0 && cost <= greatest_given; }))
    throw InputError("it is damaged: a cost is out of range");
  return std::make_unique<GivenCosts>(grid, std::move(costs));
}

std::unique_ptr<Puzzle> sample_given_costs() {
  constexpr Grid grid{6, 5};
  std::vector<float> costs(std::size_t{2} * grid.cells() * grid.cells());
  for (std::uint32_t index = 0; float& cost : costs) cost = static_cast<float>(hash(1, index++) % 1000);
  return make_given_costs(grid, std::move(costs));
}

}  // namespace

const PuzzleKind& given_costs_kind() {
  static const PuzzleKind kind = given_methods().kind("jigsaw_costs", load_given_costs, sample_given_costs);
  return kind;
}

std::unique_ptr<Puzzle> make_given_costs(Grid grid, std::vector<float> costs) {
  check_given_size(grid, costs.size());
  normalise_given(costs, grid.cells());
  return std::make_unique<GivenCosts>(grid, std::move(costs));
}

}  // namespace evo::jigsaw
