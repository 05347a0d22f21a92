// The rules, on the host. They earn the puzzle the driver's stops, checks and checkpoints.
#include "queens.h"

#include <map>

#include "puzzles/common/errors.h"
#include "puzzles/common/ga_settings.h"

namespace queens {
namespace {

using namespace evo;

class Queens : public Puzzle {
 public:
  explicit Queens(int size) : size_(size) {
    if (size < 1 || size > 256) throw InputError("a board takes from 1 to 256 queens");
  }

  const PuzzleKind& kind() const override { return queens::kind(); }
  std::string save() const override { return std::to_string(size_); }
  Scale scale(const Settings&) const override { return {.name = "attacks", .perfect = 0, .needs_perfect = true}; }
  void resolve(Settings& settings, const Budget&) const override { default_to_ga(settings, {}); }

  std::unique_ptr<Search> make_search(Device& device, const Settings& settings) const override {
    return EVO_DISPATCH(queens::make_search, device, size_, ga_options(settings));
  }

  Cost rescore(const Elite& elite, const Settings&) const override {
    std::map<int, Cost> columns, rising, falling;
    Cost attacks = 0;
    for (int row = 0; const int column : elite.genes<std::uint8_t>()) {
      if (column >= size_) throw BrokenRule("a queen is off the board");
      attacks += columns[column]++ + rising[column + row]++ + falling[column - row]++;
      ++row;
    }
    return attacks;
  }

  std::string text(const Elite& elite) const override {
    std::string board;
    for (const int column : elite.genes<std::uint8_t>())
      board += std::string(size_, '.').replace(column, 1, "Q") + '\n';
    return board;
  }

 private:
  int size_;
};

}  // namespace

std::unique_ptr<Puzzle> make_puzzle(int size) { return std::make_unique<Queens>(size); }

const PuzzleKind& kind() {
  static const PuzzleKind kind{
      .name = "queens",
      .methods = {{"ga", "one-point crossover"}},
      .parameters = ga_parameters(),
      .load = [](std::string_view saved) { return make_puzzle(std::stoi(std::string(saved))); },
      .sample = [] { return make_puzzle(40); }};
  return kind;
}

}  // namespace queens
