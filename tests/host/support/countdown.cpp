// The countdown's search, which keeps its whole state in device buffers as a real one does.
#include "tests/host/support/countdown.h"

#include <gtest/gtest.h>

namespace evo::test {
namespace {

constexpr Cost first_cost = 1000;

class CountdownSearch : public Search {
 public:
  CountdownSearch(Device& device, const Countdown& puzzle, const Settings& settings)
      : Search(device),
        puzzle_(puzzle),
        seed_(settings.seed),
        ballast_(settings.population * puzzle.ballast_each) {}

  void visit_state(const BufferVisitor& visit) override {
    visit("counts", counts_, Keep::saved);
    visit("ballast", ballast_, Keep::saved);
  }

  void advance(const Slice& slice) override {
    if (slice.stops.met_by(summary()) != Stop::none || generations() + 1 == puzzle_.stalls_at) return;
    std::vector<std::uint64_t> counts = counts_.read();
    ++counts[0];
    counts[1] = counts[1] * 31 + counts[0] + (puzzle_.depends_on_threads ? device().info().units : 0);
    counts_.write(0, counts);
    if (puzzle_.after_generation) puzzle_.after_generation(counts[0]);
  }

  std::vector<Summary> summaries() override {
    const std::uint64_t done = generations();
    if (done == 0) return {Summary{}};
    const Cost cost = best(0).cost;
    return {{done, 10 * done, done, counts_.read()[1], 10, 10 * (std::uint64_t{cost} + 4), cost, cost}};
  }

  Elite best(std::uint32_t /*instance*/) override {
    const auto cost = static_cast<Cost>(first_cost - generations() - seed_);
    return {
        generations() >= puzzle_.lies_from ? cost - 1 : cost, Elite::pack(std::vector{cost}), {std::byte{0xAB}}};
  }

 private:
  [[nodiscard]] std::uint64_t generations() const { return counts_.read()[0]; }

  const Countdown& puzzle_;
  std::uint64_t seed_;
  Buffer<std::uint64_t> counts_{2};  // generations, and the signature
  Buffer<std::byte> ballast_;
};

RunOptions for_tests(RunOptions options) {
  options.device = "cpu";
  options.json = true;
  options.seed = options.seed.value_or(0);
  return options;
}

}  // namespace

const PuzzleKind& Countdown::description() {
  static const PuzzleKind kind{
      .name = "countdown",
      .methods = {{"steady", "one less each generation"}},
      .parameters = {{"rate", "Has no effect"},
                     {.name = "mood", .help = "Nor has this", .choices = {"calm", "wild"}}},
      .load = [](std::string_view /*saved*/) -> std::unique_ptr<Puzzle> { return std::make_unique<Countdown>(); },
      .sample = []() -> std::unique_ptr<Puzzle> { return std::make_unique<Countdown>(); }};
  return kind;
}

void Countdown::resolve(Settings& settings, const Budget& /*budget*/) const {
  if (settings.population == 0) settings.population = 10;
  settings.default_to("rate", 0.1);
  settings.default_to("mood", "calm");
}

std::unique_ptr<Search> Countdown::make_search(Device& device, const Settings& settings) const {
  return std::make_unique<CountdownSearch>(device, *this, settings);
}

Cost Countdown::rescore(const Elite& elite, const Settings& /*settings*/) const {
  ++results_checked;
  return elite.evidence == std::vector{std::byte{0xAB}} ? elite.genes<Cost>().at(0) : no_cost;
}

std::string Countdown::text(const Elite& elite) const { return "<" + std::to_string(elite.cost) + ">\n"; }

Printed capture(const std::function<ExitStatus()>& work) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status = exit_status_of("evopuzzle", work);
  return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

Printed solved(const Puzzle& puzzle, RunOptions options) {
  return capture([&] { return solve(puzzle, for_tests(std::move(options))); });
}

Printed resumed(RunOptions options) {
  return capture([&] { return resume({&Countdown::description()}, for_tests(std::move(options))); });
}

}  // namespace evo::test
