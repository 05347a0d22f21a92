// The rounds of a hunt, in slices. Its saved state is only the best board and the counts: a round that was cut
// short is done again.
#include "kernels/eternity/hunt.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "kernels/eternity/start.h"
#include "kernels/eternity/strategy.h"

namespace evo::eternity {
namespace {

// The ratio between the numbers of boards with one score and the next, until it has been seen.
constexpr double usual_rarity = 25;

// At the end of the last whole round.
struct Ledger {
  Summary summary;

  std::array<std::uint64_t, counted_depths> arrivals;

  // Since the aim last changed.
  std::uint64_t aim;
  std::uint64_t recent_placements;
  std::array<std::uint64_t, Strategy::slack> recent_misses;  // the jobs that missed the aim by 1, by 2 ...
};

class Hunt final : public Search {
 public:
  Hunt(Device& device, Instance instance, HuntOptions options)
      : Search(device),
        instance_(std::move(instance)),
        options_(std::move(options)),
        strategy_(instance_, options_),
        room_(strategy_.room()),
        openings_(device, instance_, room_.lines, room_.openings, room_.opening_depths),
        midgame_(device, instance_, room_.lines, room_.positions, room_.midgame_depths),
        finishers_(device, instance_, midgame_.positions(), room_.positions),
        saved_ledger_(1),
        saved_scores_(instance_.inner_edges() + 1),
        saved_best_(instance_.cells()) {}

  void visit_state(const BufferVisitor& visit) override {
    visit("ledger", saved_ledger_, Keep::saved);
    visit("scores", saved_scores_, Keep::saved);
    visit("best", saved_best_, Keep::saved);
    openings_.visit_state(visit);
    midgame_.visit_state(visit);
    finishers_.visit_state(visit);
  }

  void advance(const Slice& slice) override {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point began = Clock::now();
    if (phase_ == Phase::asleep) wake();
    const std::uint64_t first_round = ledger_.summary.generations;
    for (double left = slice.seconds; left >= 0;) {
      if (ledger_.summary.generations - first_round >= slice.generations) return;
      if (slice.stops.met_by(ledger_.summary) != Stop::none) return;
      work(left);
      left = slice.seconds - std::chrono::duration<double>(Clock::now() - began).count();
    }
  }

  std::vector<Summary> summaries() override {
    Summary summary = ledger_.summary;
    summary.best_so_far = leader_.cost;
    return {summary};
  }

  Elite best(std::uint32_t /*instance*/) override { return leader_; }

  std::vector<Elite> take_finds() override { return std::exchange(finds_, {}); }

  std::optional<Census> census() override {
    if (phase_ == Phase::asleep) wake();
    Census census{"placements", ledger_.summary.evaluations + round_placements(), {}, {}, placements_to_gain()};
    const bool finishing = phase_ == Phase::finishing;
    const std::vector<std::uint64_t> new_scores =
        finishing ? finishers_.scores() : std::vector<std::uint64_t>(scores_.size());
    for (Cost cost = 0; cost < scores_.size(); ++cost) {
      if (const std::uint64_t count = scores_[cost] + new_scores[cost]) census.costs[cost] = count;
    }
    for (int last = 0; last < counted_depths; ++last) {
      const std::uint64_t count = ledger_.arrivals[last] + round_arrivals(last);
      if (count != 0) census.depths[instance_.cells() - counted_depths + 1 + last] = count;
    }
    return census;
  }

 private:
  enum class Phase : std::uint8_t { asleep, between_rounds, opening, midgame, finishing };

  void wake() {
    ledger_ = saved_ledger_.read().front();
    scores_ = saved_scores_.read();
    if (ledger_.summary.generations == 0) {
      ledger_.summary = {};
      leader_ = fill_greedily(instance_, options_.from.empty() ? instance_.clues : options_.from);
    } else {
      leader_ = {ledger_.summary.best, Elite::pack(saved_best_.read()), {}};
    }
    phase_ = Phase::between_rounds;
  }

  void work(double seconds) {
    const std::uint64_t round = ledger_.summary.generations;
    const Route& route = strategy_.route(round);
    if (phase_ == Phase::between_rounds) {
      to_beat_ = leader_.cost;
      openings_.begin(route, strategy_.opening_plan(round, to_beat_));
      phase_ = Phase::opening;
    } else if (phase_ == Phase::opening) {
      if (openings_.extend()) return;
      if (openings_.view().history.to == 0 || to_beat_ == 0) return end_round();
      midgame_.begin(route, openings_.view(), strategy_.midgame_plan(round, to_beat_));
      midgame_arrivals_ = {};
      phase_ = Phase::midgame;
    } else if (phase_ == Phase::midgame) {
      if (midgame_.extend()) return count_arrivals(midgame_.positions());
      if (midgame_.has_died_out()) return end_round();
      const FinishPlan plan = strategy_.finish_plan(ledger_.summary, to_beat_, midgame_.positions());
      aim_ = plan.aim;
      finishers_.begin(route, midgame_.positions(), midgame_.leftovers().pieces, plan);
      phase_ = Phase::finishing;
    } else {
      std::vector<Elite> found;
      const bool done = finishers_.advance(seconds, found);
      for (Elite& board : found) consider(std::move(board));
      if (done) end_round();
    }
  }

  // Of a round's equal boards the least leads, in whatever order they come.
  void consider(Elite board) {
    if (board.cost < to_beat_ && std::tie(board.cost, board.genome) < std::tie(leader_.cost, leader_.genome))
      leader_ = board;
    if (board.cost < options_.keep_below) finds_.push_back(std::move(board));
  }

  void count_arrivals(const Positions& positions) {
    const int last = positions.depth() + counted_depths - instance_.cells() - 1;
    if (last >= 0) midgame_arrivals_[last] = positions.count;
  }

  [[nodiscard]] std::uint64_t round_arrivals(int last) const {
    if (phase_ < Phase::midgame || !counts_arrivals()) return 0;
    return midgame_arrivals_[last] + (phase_ == Phase::finishing ? finishers_.tally().arrivals[last] : 0);
  }

  // The depths reached under a warm-up's schedule would not compare.
  [[nodiscard]] bool counts_arrivals() const { return !strategy_.is_warming_up(ledger_.summary.generations); }

  [[nodiscard]] std::uint64_t round_placements() const {
    return (phase_ >= Phase::opening ? openings_.placements() : 0) +
           (phase_ >= Phase::midgame ? midgame_.placements() : 0) +
           (phase_ >= Phase::finishing ? finishers_.tally().placements : 0);
  }

  void end_round() {
    Summary& summary = ledger_.summary;
    summary.evaluations += round_placements();
    for (int last = 0; last < counted_depths; ++last) ledger_.arrivals[last] += round_arrivals(last);
    summary.signature = hash64(leader_.cost, summary.generations);
    summary.individuals = 1;
    summary.cost_sum = leader_.cost;
    if (phase_ == Phase::finishing) add_up_jobs();

    ++summary.generations;
    if (leader_.cost < summary.best) summary.best_generation = summary.generations;
    summary.best = summary.best_so_far = leader_.cost;

    saved_ledger_.write(0, std::span(&ledger_, 1));
    saved_scores_.write(0, scores_);
    saved_best_.write_bytes(0, leader_.genome);
    phase_ = Phase::between_rounds;
  }

  // The population's mean is that of the jobs which finished a board.
  void add_up_jobs() {
    if (std::exchange(ledger_.aim, aim_) != aim_) {
      ledger_.recent_placements = 0;
      ledger_.recent_misses = {};
    }
    ledger_.recent_placements += round_placements();
    Summary& summary = ledger_.summary;
    const FinishTally& tally = finishers_.tally();
    summary.signature += tally.signature;
    std::uint64_t boards = 0;
    std::uint64_t cost_sum = 0;
    for (Cost cost = 0; const std::uint64_t count : finishers_.scores()) {
      scores_[cost] += count;
      boards += count;
      cost_sum += count * cost;
      if (cost > aim_ && cost <= aim_ + Strategy::slack) ledger_.recent_misses[cost - aim_ - 1] += count;
      ++cost;
    }
    if (boards != 0) std::tie(summary.individuals, summary.cost_sum) = std::pair(boards, cost_sum);
  }

  // Each score is rarer than the one below it by about the same factor.
  [[nodiscard]] double placements_to_gain() const {
    const auto by_one = static_cast<double>(ledger_.recent_misses[0]);
    const auto by_two = static_cast<double>(ledger_.recent_misses[1]);
    // Steps of score from the commoner kind of miss to the next best.
    const double steps = static_cast<double>(ledger_.aim + Strategy::slack + 1) - leader_.cost;
    if (by_two == 0 || steps < 0) return 0;
    const double rarity = std::max((by_two + usual_rarity) / (by_one + 1), 1.0);
    return static_cast<double>(ledger_.recent_placements) / by_two * std::pow(rarity, steps);
  }

  const Instance instance_;
  const HuntOptions options_;
  const Strategy strategy_;
  const Strategy::Room room_;
  Openings openings_;
  Midgame midgame_;
  Finishers finishers_;

  Phase phase_ = Phase::asleep;
  Ledger ledger_{};
  std::vector<std::uint64_t> scores_;  // by cost
  Elite leader_;
  Cost to_beat_ = no_cost;  // the best at this round's start
  Cost aim_ = 0;
  std::array<std::uint32_t, counted_depths> midgame_arrivals_{};
  std::vector<Elite> finds_;

  Buffer<Ledger> saved_ledger_;
  Buffer<std::uint64_t> saved_scores_;
  Buffer<Placement> saved_best_;
};

}  // namespace

std::unique_ptr<Search> make_hunt(Device& device, const Instance& instance, const HuntOptions& options) {
  return std::make_unique<Hunt>(device, instance, options);
}

}  // namespace evo::eternity
