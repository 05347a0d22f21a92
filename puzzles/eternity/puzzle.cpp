// An edge-matching puzzle's saved form and its results.
#include "puzzles/eternity/puzzle.h"

#include <algorithm>

#include "puzzles/common/json.h"
#include "puzzles/eternity/board_files.h"
#include "puzzles/eternity/drawing.h"
#include "puzzles/eternity/families.h"
#include "puzzles/eternity/generate.h"
#include "puzzles/eternity/methods.h"
#include "puzzles/eternity/output.h"
#include "puzzles/eternity/rules.h"
#include "puzzles/eternity/saved_set.h"

namespace evo::eternity {

void to_json(Json& json, const Plan& plan) {
  json = {{"route", plan.route},
          {"trials", plan.trials},
          {"lead", plan.lead},
          {"worth", plan.worth},
          {"genes", plan.genes}};
}

void from_json(const Json& json, Plan& plan) {
  plan = {json.at("route"), json.at("trials"), json.at("lead"), json.at("worth"), json.at("genes")};
}

namespace {

class Eternity final : public Puzzle {
 public:
  Eternity(PieceSet set, Start start) : set_(std::move(set)), start_(std::move(start)) {}

  [[nodiscard]] const PuzzleKind& kind() const override { return eternity::kind(); }

  [[nodiscard]] std::string save() const override {
    Json saved = saved_form(set_);
    saved["from"] = start_.board;
    if (!start_.others.empty()) saved["also_from"] = start_.others;
    if (start_.plans) saved["plans"] = *start_.plans;
    return saved.dump() + '\n';
  }

  void resolve(Settings& settings, const Budget& budget) const override {
    eternity::resolve(instance(), settings, budget);
  }

  [[nodiscard]] Budget default_budget(const Settings& settings) const override {
    return eternity::default_budget(instance(), settings);
  }

  [[nodiscard]] std::uint32_t filling_population(const Device& device) const override {
    return eternity::filling_population(instance(), device);
  }

  [[nodiscard]] double core_seconds(const Settings& settings, const Budget& budget) const override {
    return eternity::core_seconds(instance(), settings, budget);
  }

  [[nodiscard]] std::unique_ptr<Search> make_search(Device& device, const Settings& settings) const override {
    return eternity::make_search(device, instance(), start_, settings);
  }

  [[nodiscard]] Scale scale(const Settings& /*settings*/) const override {
    return {
        .name = "score", .at_zero = static_cast<double>(instance().inner_edges()), .per_cost = -1, .perfect = 0};
  }

  [[nodiscard]] Cost rescore(const Elite& elite, const Settings& /*settings*/) const override {
    return cost_of(instance(), board(elite));
  }

  [[nodiscard]] std::string text(const Elite& elite) const override { return board_text(set_, board(elite)); }

  void describe(const Elite& elite, Json& fields) const override { describe_board(set_, board(elite), fields); }

  [[nodiscard]] Drawing draw(const Elite& elite) const override {
    return {"image/svg+xml", svg_of(set_, board(elite))};
  }

  [[nodiscard]] bool are_near_copies(const Elite& one, const Elite& other) const override {
    return eternity::are_near_copies(board(one), board(other));
  }

  [[nodiscard]] std::string file(const Elite& elite, std::string_view extension) const override {
    return board_file(set_, board(elite), extension);
  }
  [[nodiscard]] std::string usual_extension() const override { return ".url"; }
  void check_format(const std::filesystem::path& output) const override { check_board_format(output); }

  [[nodiscard]] const PieceSet& set() const { return set_; }

 private:
  [[nodiscard]] const Instance& instance() const { return set_.instance; }
  static Board board(const Elite& elite) { return elite.genes<Placement>(); }

  PieceSet set_;
  Start start_;
};

std::unique_ptr<Puzzle> puzzle_from(const Json& saved) {
  PieceSet set = saved_set(saved);
  Start start{.board = saved.at("from").get<Board>(), .others = saved.value("also_from", std::vector<Board>())};
  const auto check = [&instance = set.instance](const Board& board) {
    check_legal(instance, board);
    if (!broken_clues(instance, instance.clues, board).empty()) throw BrokenRule("a clue does not hold");
  };
  if (!start.board.empty()) check(start.board);
  std::ranges::for_each(start.others, check);
  if (saved.contains("plans")) {
    start.plans = saved["plans"].get<std::vector<Plan>>();
    if (!std::ranges::all_of(*start.plans, &Plan::is_sound)) throw BrokenRule("a plan is past the limits");
  }
  return std::make_unique<Eternity>(std::move(set), std::move(start));
}

std::unique_ptr<Puzzle> load(std::string_view saved) { return load_saved(saved, puzzle_from); }

// Too hard to be solved in a few generations, and with a clue.
std::unique_ptr<Puzzle> sample() {
  constexpr int clue_cell = 45;
  Generated made = generate(10, 10, 1);
  made.instance.clues[clue_cell] = made.solution[clue_cell];
  return make_puzzle(plain_set(std::move(made.instance)));
}

}  // namespace

const PuzzleKind& kind() {
  static const PuzzleKind kind = make_kind(load, sample);
  return kind;
}

// Plans come from a checkpoint, and loading makes every check.
std::unique_ptr<Puzzle> make_puzzle(PieceSet set, Start start) {
  const bool has_plans = start.plans.has_value();
  auto puzzle = std::make_unique<Eternity>(std::move(set), std::move(start));
  return has_plans ? load(puzzle->save()) : std::move(puzzle);
}

const PieceSet& set_of(const Puzzle& puzzle) { return dynamic_cast<const Eternity&>(puzzle).set(); }

void describe_board(const PieceSet& set, const Board& board, Json& fields) {
  fields["score"] = judge(set.instance, board).score;
  fields["max_score"] = set.instance.inner_edges();
  fields["url"] = link_of(set, board);
  fields["clues"] = clues_held(set, board);
}

}  // namespace evo::eternity
