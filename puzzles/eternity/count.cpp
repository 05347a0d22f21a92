// A count's settings, its check, and its result.
#include "puzzles/eternity/count.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kernels/eternity/counting.h"
#include "puzzles/common/files.h"
#include "puzzles/common/json.h"
#include "puzzles/common/method_table.h"
#include "puzzles/common/wording.h"
#include "puzzles/eternity/board_files.h"
#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/rules.h"
#include "puzzles/eternity/saved_set.h"

namespace evo::eternity {
namespace {

const MethodTable<CountOptions>& count_methods() {
  static const MethodTable<CountOptions> table{
      {{"backtrack", "search the whole tree, in the order that makes it smallest", {}}}, {}};
  return table;
}

class Counting final : public Puzzle {
 public:
  explicit Counting(PieceSet set) : set_(std::move(set)) {}

  [[nodiscard]] const PuzzleKind& kind() const override { return count_kind(); }
  [[nodiscard]] std::string save() const override { return saved_form(set_).dump() + '\n'; }

  void resolve(Settings& settings, const Budget& /*budget*/) const override {
    count_methods().resolve(settings, count_methods().method(settings));
    if (settings.population == 0) settings.population = usual_population();
  }

  [[nodiscard]] Budget default_budget(const Settings& /*settings*/) const override { return {}; }
  [[nodiscard]] std::uint32_t filling_population(const Device& /*device*/) const override {
    return usual_population();
  }

  [[nodiscard]] double core_seconds(const Settings& /*settings*/, const Budget& /*budget*/) const override {
    constexpr double placements_a_second = 1e8;
    return expected_placements(set_.instance) / placements_a_second;
  }

  [[nodiscard]] std::unique_ptr<Search> make_search(Device& device, const Settings& settings) const override {
    return make_counter(device, set_.instance,
                        {settings.seed, settings.population, settings.islands, settings.ranks});
  }

  [[nodiscard]] Scale scale(const Settings& /*settings*/) const override {
    return {.name = "solutions", .at_zero = Count::cost_of_none, .per_cost = -1};
  }

  // Solutions beyond the list are taken on trust.
  [[nodiscard]] Cost rescore(const Elite& elite, const Settings& /*settings*/) const override {
    if (elite.genome.size() < sizeof(Count::Totals)) throw BrokenRule("the count is cut short");
    const Count count = count_in(elite);
    if (count.listed.size() !=
        std::min<std::uint64_t>(count.totals.solutions, Count::most_listed(set_.instance.cells())))
      throw BrokenRule("the list of solutions is of the wrong length");
    const bool may_be_turned = count_placed(set_.instance.clues) == 0;
    std::set<Board> seen;
    for (const Board& board : count.listed) {
      if (cost_of(set_.instance, board) != 0) throw BrokenRule("a solution has a mismatch");
      if (!seen.insert(may_be_turned ? std::ranges::min(turned_copies(set_.instance, board)) : board).second)
        throw BrokenRule("a solution is counted twice");
    }
    return count.cost();
  }

  [[nodiscard]] std::string text(const Elite& elite) const override {
    const Count count = count_in(elite);
    const auto [solutions, placements, share] = count.totals;
    std::string text = count.listed.empty() ? "" : link_of(set_, count.listed.front()) + '\n';
    if (!count.is_complete()) {
      text += fmt::format("{} so far; the count is not complete, and has searched about {:.2g}% of the tree\n",
                          counted(solutions, "solution"), std::min(100 * share, 99.0));
    } else {
      text += solutions == 0 ? "there is no solution\n" : counted(solutions, "solution") + " in all\n";
    }
    if (count.listed.size() < solutions)
      text += fmt::format("only {} are listed\n", readable_count(count.listed.size()));
    return text;
  }

  void describe(const Elite& elite, Json& fields) const override {
    const Count count = count_in(elite);
    fields["solutions"] = count.totals.solutions;
    fields["complete"] = count.is_complete();
    fields["listed"] = count.listed.size();
    fields["url"] = count.listed.empty() ? Json() : Json(link_of(set_, count.listed.front()));
  }

  [[nodiscard]] std::string file(const Elite& elite, std::string_view /*extension*/) const override {
    std::string links;
    for (const Board& board : count_in(elite).listed) links += link_of(set_, board) + '\n';
    return links;
  }

  [[nodiscard]] std::string usual_extension() const override { return ".url"; }

  void check_format(const std::filesystem::path& output) const override {
    if (lower_case(output.extension().string()) != usual_extension())
      throw InputError(output.string() + ": solutions are written as links, to a name that ends in .url");
  }

 private:
  [[nodiscard]] Count count_in(const Elite& elite) const { return Count::of(elite, set_.instance.cells()); }

  // About 600 MB of openings.
  [[nodiscard]] std::uint32_t usual_population() const {
    return (1U << 28) / std::max(set_.instance.cells(), 128);
  }

  PieceSet set_;
};

std::unique_ptr<Puzzle> load_count(std::string_view text) {
  return load_saved(text, [](const Json& saved) { return make_count(saved_set(saved)); });
}

// Its solutions are so many that a few small generations find some, and so few that they are all listed.
std::unique_ptr<Puzzle> count_sample() { return make_count(plain_set(generate(5, 5, 1, {2, 3}).instance)); }

}  // namespace

const PuzzleKind& count_kind() {
  static const PuzzleKind kind = [] {
    PuzzleKind made = count_methods().kind("eternity_count", load_count, count_sample);
    made.parameters.clear();
    return made;
  }();
  return kind;
}

std::unique_ptr<Puzzle> make_count(PieceSet set) {
  if (!can_fix_orientation(set.instance)) {
    throw InputError(
        "every piece looks the same after a half turn, so turned copies of a board cannot be left out; "
        "fix one piece with --clues");
  }
  return std::make_unique<Counting>(std::move(set));
}

}  // namespace evo::eternity
