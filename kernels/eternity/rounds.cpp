// The rounds of a search and the trials between them, in slices. Its state is saved after every wave of parts.
#include "kernels/eternity/rounds.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/device/math.h"
#include "kernels/eternity/forecast.h"
#include "kernels/eternity/near_misses.h"
#include "kernels/eternity/start.h"
#include "kernels/eternity/strategy.h"
#include "kernels/evolution/ranks.h"

namespace evo::eternity {
namespace {

constexpr NearMisses::Effort effort_for_given_boards{.steps = 12};

// At the end of the last whole round.
struct RunTotals {
  Summary summary;

  std::array<std::uint64_t, counted_depths> arrivals;
  std::array<std::uint64_t, 4> unused;  // checkpoints have always had this much more
};

// The same, but a checkpoint of release 0.1 lacks it.
struct Findings {
  std::uint64_t floor;  // a Cost
  RoundLog log;
};

// At the end of the last wave, while a generation is under way.
struct Unfinished {
  Round::Progress progress;
  Cost aim;          // the lowest with which a part has been finished
  Cost leader_cost;  // of the best board so far
};

// The cost at which a trial's boards come to a handful, in 256ths. It varies less than the best board's.
std::int32_t trial_cost(std::span<const std::uint64_t> boards_by_cost, Cost worst) {
  constexpr float handful = 16;
  float boards = 0.5F;
  for (Cost cost = 0; cost < std::min<std::size_t>(worst, boards_by_cost.size()); ++cost) {
    const float fewer = std::exchange(boards, boards + static_cast<float>(boards_by_cost[cost]));
    if (boards < handful) continue;
    const float excess = logarithm(boards / handful) / logarithm(boards / fewer);
    return static_cast<std::int32_t>((static_cast<float>(cost) - excess) * Plan::unit);
  }
  return static_cast<std::int32_t>(static_cast<float>(worst) * Plan::unit);
}

class RoundSearch final : public Search {
 public:
  RoundSearch(Device& device, Instance instance, RoundOptions options)
      : Search(device, options.ranks, options.islands),
        instance_(std::move(instance)),
        options_(std::move(options)),
        strategy_(instance_, options_),
        round_(device, instance_, strategy_.shape(), strategy_.room()),
        near_misses_(device, instance_),
        counts_(instance_),
        own_trial_(instance_),
        wave_(instance_),
        saved_totals_(named("ledger", Keep::saved), 1),
        saved_scores_(named("scores", Keep::saved), instance_.inner_edges() + 1),
        saved_best_(named("best", Keep::saved), instance_.cells()),
        saved_plans_(named(plans_buffer, Keep::live), 1),
        saved_unfinished_(named("unfinished", Keep::live), 1),
        saved_counts_(named("counts of the round", Keep::live), counts_.all().size()),
        saved_leader_(named("leader", Keep::live), instance_.cells()),
        saved_findings_(named("findings", Keep::live), 1) {
    add_part(round_);
    add_part(near_misses_);
  }

  void advance(const Slice& slice) override {
    SharedSlice shared(ranks(), slice.seconds);
    if (task_ == Task::asleep) wake();
    const std::uint64_t first = totals_.summary.generations;
    while (totals_.summary.generations - first < slice.generations && !shared.is_over()) {
      if (slice.stops.met_by(totals_.summary) != Stop::none || is_exhausted()) return;
      const bool wave_ended = shared.complete([&](double seconds) { return work(seconds); });
      share_news();
      if (wave_ended) end_wave();
    }
  }

  [[nodiscard]] bool saves_within_generations() const override { return !options_.record_method; }

  // A perfect board ends a run as `solved`.
  [[nodiscard]] bool is_exhausted() const override {
    return totals_.summary.generations != 0 && totals_.summary.best != 0 &&
           totals_.summary.best <= findings_.floor;
  }

  std::vector<Summary> summaries() override {
    Summary summary = totals_.summary;
    summary.best_so_far = leader_.cost;
    return {summary};
  }

  Elite best(std::uint32_t /*instance*/) override { return leader_; }

  std::vector<Elite> take_finds() override { return std::exchange(finds_, {}); }

  std::optional<Census> census() override {
    if (task_ == Task::asleep) wake();
    RoundCounts recent = counts_;
    recent.add(wave_);
    Census census{"placements", totals_.summary.evaluations + recent.placements(), {}, {}};
    for (Cost cost = 0; cost < scores_.size(); ++cost) {
      if (const std::uint64_t count = scores_[cost] + recent.scores()[cost]) census.costs[cost] = count;
    }
    for (int last = 0; last < counted_depths; ++last) {
      const std::uint64_t count = totals_.arrivals[last] + recent.arrivals()[last];
      if (count != 0) census.depths[instance_.cells() - counted_depths + 1 + last] = count;
    }
    return census;
  }

  // A round's cost is judged by that of the earlier ones, trials included. The model says nothing of a perfect
  // board.
  std::map<Cost, double> chances_within(double evaluations, std::uint64_t generations) override {
    constexpr double doubt = 0.25;  // of how much time a round will take, as the logarithm of a factor
    const std::uint64_t first = totals_.summary.generations;
    if (first == 0 || to_beat_ <= 2) return {};
    const double per_effort = static_cast<double>(totals_.summary.evaluations) / strategy_.effort_before(first);
    const double allowed = evaluations + static_cast<double>(counts_.placements());
    std::vector<RoundLog::Batch> coming;
    double needed = 0;
    for (std::uint64_t round = first; round - first < generations && evaluations > 0; ++round) {
      const double effort = strategy_.effort(round), cost = effort * per_effort;
      if (effort == strategy_.effort(round + 1) && needed + 4 * cost < allowed) {
        coming.push_back(
            {effort, std::min((allowed - needed) / cost, static_cast<double>(generations - (round - first)))});
        break;
      }
      const double margin = std::log(allowed / (needed += cost));
      if (margin < -doubt) break;
      coming.push_back({effort, 1, std::min((margin + doubt) / (2 * doubt), 1.0)});
    }
    std::map<Cost, double> chances = findings_.log.chances(coming, findings_.floor, to_beat_);
    if (!chances.empty()) chances.erase(++chances.insert_or_assign(leader_.cost, 1).first, chances.end());
    return chances;
  }

 private:
  // Of this rank. One that has no trial in a wave, or has ended it, rests.
  enum class Task : std::uint8_t { asleep, choosing, trial, resting, round, polishing_given, polishing };

  void wake() {
    totals_ = saved_totals_.read().front();
    scores_ = saved_scores_.read();
    if (totals_.summary.generations == 0) {
      totals_.summary = {};
      leader_ = fill_greedily(instance_, options_.from.empty() ? instance_.clues : options_.from);
    } else {
      leader_ = {totals_.summary.best, Elite::pack(saved_best_.read()), {}};
    }
    plans_.adopt(options_.plans);
    if (saved_plans_.live().bytes != 0) plans_ = saved_plans_.read().front();
    if (saved_findings_.live().bytes != 0) findings_ = saved_findings_.read().front();
    findings_.floor = least_by_parity(instance_, findings_.floor);
    to_beat_ = leader_.cost;
    if (totals_.summary.generations != 0 || options_.from.empty()) return take_up_generation();

    near_misses_.add(leader_);
    for (const Board& board : options_.also_from) near_misses_.add(fill_greedily(instance_, board));
    near_misses_.begin_polishing(alone(), options_.seed, effort_for_given_boards);
    task_ = Task::polishing_given;
  }

  void take_up_generation() {
    to_beat_ = leader_.cost;
    near_misses_.restore();
    if (saved_unfinished_.live().bytes != 0) {
      const Unfinished unfinished = saved_unfinished_.read().front();
      progress_ = unfinished.progress;
      aim_ = unfinished.aim;
      leader_ = {unfinished.leader_cost, Elite::pack(saved_leader_.read()), {}};
      std::ranges::copy(saved_counts_.read(), counts_.all().begin());
    }
    task_ = Task::choosing;
  }

  // A step of this rank's share of a wave. True once it is done.
  bool work(double seconds) {
    if (task_ == Task::polishing || task_ == Task::polishing_given) return near_misses_.polish(seconds);
    if (task_ == Task::choosing) choose_task();
    if (task_ == Task::choosing || task_ == Task::resting) return task_ == Task::resting;
    std::vector<Elite> found;
    const bool part_is_done = round_.work(seconds, found);
    for (const Elite& board : found) post(board);
    if (task_ == Task::round || !part_is_done) return part_is_done;

    own_trial_.add(round_.part_counts());
    if (round_.end_wave()) task_ = Task::resting;
    return task_ == Task::resting;
  }

  // Drawing a plan is a step of its own, since it takes the host a while.
  void choose_task() {
    const std::uint64_t round = totals_.summary.generations;
    const Widths& widths = strategy_.widths();
    const bool is_beam = strategy_.is_beam(round, bounds());
    const bool is_heat = is_beam && round != 0 && strategy_.plans_are_worth_trials() &&
                         plans_.wants_heat(options_.trials * static_cast<double>(widths.sum_up_to(round)));
    const bool lacks_plans = is_heat && plans_.plans().size() < PlanPopulation::most_plans;
    if (lacks_plans || (is_beam && plans_.wants_draw(widths.of_round(round))))
      return plans_.draw(options_.seed, worth());

    if (is_heat) {
      const std::uint32_t number = plans_.next_trial() + ranks().rank();
      task_ = number < PlanPopulation::most_plans ? Task::trial : Task::resting;
      if (task_ == Task::trial) round_.begin(strategy_.trial(plans_, number, to_beat_), alone(), {});
      return;
    }
    round_.begin(is_beam ? strategy_.beam_round(round, bounds(), plans_)
                         : strategy_.backtracking_round(totals_.summary, bounds()),
                 ranks(), progress_);
    task_ = Task::round;
  }

  [[nodiscard]] Bounds bounds() const { return {static_cast<Cost>(findings_.floor), to_beat_}; }

  [[nodiscard]] PlanPopulation::Worth worth() const {
    return [this](const Plan& plan) { return strategy_.worth_of(plan); };
  }

  // A round's first boards all beat a poor best, and only the least of them need cross the network.
  void post(const Elite& board) {
    if (board.cost > least_posted_ && board.cost >= options_.keep_below) return;
    least_posted_ = std::min(least_posted_, board.cost);
    const auto cost = std::as_bytes(std::span(&board.cost, 1));
    posted_.insert(posted_.end(), cost.begin(), cost.end());
    posted_.insert(posted_.end(), board.genome.begin(), board.genome.end());
  }

  // Gives every rank the wave's counts so far, and the first rank its boards. Neither a trial's scores nor the
  // depths reached under a warm-up's schedule would compare with the others.
  void share_news() {
    wave_.clear();
    if (task_ == Task::round) wave_ = round_.part_counts();
    if (strategy_.is_warming_up(totals_.summary.generations)) std::ranges::fill(wave_.arrivals(), 0);
    wave_.placements() += own_trial_.placements();
    wave_.signature() += own_trial_.signature();
    ranks().add_up(wave_.all());

    const std::vector<std::byte> posted = ranks().collect_items<std::byte>(std::exchange(posted_, {}));
    for (auto next = posted.begin(); next != posted.end();) {
      Elite board;
      std::memcpy(&board.cost, &*next, sizeof(Cost));
      const auto genome = next + sizeof(Cost);
      board.genome.assign(genome, next = genome + std::ssize(leader_.genome));
      consider(std::move(board));
    }
  }

  // Of a round's equal boards the least leads, in whatever order they come.
  void consider(Elite board) {
    if (board.cost < to_beat_ && std::tie(board.cost, board.genome) < std::tie(leader_.cost, leader_.genome))
      leader_ = board;
    if (board.cost >= options_.keep_below) return;
    near_misses_.add(board);
    finds_.push_back(std::move(board));
  }

  void take_polished() {
    for (Elite& board : near_misses_.take_polished()) {
      if (board.cost < leader_.cost) leader_ = board;
      if (board.cost < options_.keep_below && ranks().is_first()) finds_.push_back(std::move(board));
    }
  }

  void end_wave() {
    if (task_ == Task::polishing_given) {
      take_polished();
      return take_up_generation();
    }
    if (task_ == Task::polishing) return end_round();
    counts_.add(wave_);
    wave_.clear();
    if (task_ == Task::round) {
      aim_ = std::min(aim_, std::ranges::min(ranks().gather(round_.aim())));
      searched_below_ = ranks().announce(round_.searched_below());
      const bool round_is_over = round_.end_wave();
      progress_ = round_.progress();
      if (round_is_over) return begin_polishing();
    } else {
      const std::int32_t own = trial_cost(own_trial_.scores(), Strategy::trial_aim(to_beat_));
      std::vector<std::int32_t> costs = ranks().gather(own);
      costs.resize(std::min<std::size_t>(costs.size(), PlanPopulation::most_plans - plans_.next_trial()));
      for (const std::int32_t cost : costs) plans_.record(cost, options_.seed, worth());
      own_trial_.clear();
      task_ = Task::choosing;
    }
    saved_unfinished_.write(0, std::array{Unfinished{progress_, aim_, leader_.cost}});
    saved_counts_.write(0, counts_.all());
    saved_leader_.write_bytes(0, leader_.genome);
    keep(true);
  }

  void keep(bool unfinished) {
    saved_plans_.write(0, std::span(&plans_, 1));
    saved_plans_.set_live_items(0, 1);
    for (RawBuffer* buffer : std::initializer_list<RawBuffer*>{&saved_unfinished_, &saved_counts_, &saved_leader_})
      buffer->set_live({0, unfinished ? buffer->bytes() : 0});
    round_.keep(progress_);
    near_misses_.save();
  }

  void begin_polishing() {
    leader_.cost = ranks().announce(leader_.cost);
    ranks().broadcast(leader_.genome, 0);
    if (leader_.cost < to_beat_) near_misses_.add(leader_);
    const std::uint64_t round = totals_.summary.generations;
    near_misses_.begin_polishing(ranks(), hash64(options_.seed, round),
                                 NearMisses::effort_after(strategy_.effort(round)));
    task_ = Task::polishing;
  }

  void end_round() {
    take_polished();
    Summary& summary = totals_.summary;
    if (options_.record_method || strategy_.is_beam(summary.generations, bounds()))
      findings_.log.add(strategy_.effort(summary.generations),
                        strategy_.reported_below(summary.generations, bounds()), leader_.cost);
    findings_.floor =
        least_by_parity(instance_, std::max(bounds().floor, std::min(searched_below_, leader_.cost)));
    saved_findings_.write(0, std::span(&findings_, 1));
    saved_findings_.set_live_items(0, 1);

    summary.evaluations += counts_.placements();
    for (int last = 0; last < counted_depths; ++last) totals_.arrivals[last] += counts_.arrivals()[last];
    summary.signature = hash64(leader_.cost, summary.generations) + counts_.signature();
    summary.individuals = 1;
    summary.cost_sum = leader_.cost;
    if (aim_ != no_cost) add_up_jobs();

    ++summary.generations;
    if (leader_.cost < summary.best) summary.best_generation = summary.generations;
    summary.best = summary.best_so_far = leader_.cost;

    saved_totals_.write(0, std::span(&totals_, 1));
    saved_scores_.write(0, scores_);
    saved_best_.write_bytes(0, leader_.genome);

    to_beat_ = leader_.cost;
    aim_ = least_posted_ = no_cost;
    progress_ = {};
    counts_.clear();
    task_ = Task::choosing;
    keep(false);
  }

  // The population's mean is that of the jobs which finished a board.
  void add_up_jobs() {
    Summary& summary = totals_.summary;
    std::uint64_t boards = 0;
    std::uint64_t cost_sum = 0;
    for (Cost cost = 0; const std::uint64_t count : counts_.scores()) {
      scores_[cost] += count;
      boards += count;
      cost_sum += count * cost;
      ++cost;
    }
    if (boards != 0) std::tie(summary.individuals, summary.cost_sum) = std::pair(boards, cost_sum);
  }

  const Instance instance_;
  const RoundOptions options_;
  Strategy strategy_;
  Round round_;
  NearMisses near_misses_;

  Task task_ = Task::asleep;
  RunTotals totals_{};
  Findings findings_{};
  Cost searched_below_ = 0;            // by the last wave
  std::vector<std::uint64_t> scores_;  // by cost
  PlanPopulation plans_{};
  Elite leader_;
  Cost to_beat_ = no_cost;  // the best at this generation's start
  Cost aim_ = no_cost;
  Round::Progress progress_{};
  RoundCounts counts_;             // of this generation's waves that have ended
  RoundCounts own_trial_;          // of this rank's, in this wave
  RoundCounts wave_;               // of all ranks, at the last slice's end
  std::vector<std::byte> posted_;  // the cost and the genome of each board that has yet to be shared
  Cost least_posted_ = no_cost;    // by this rank, in this round
  std::vector<Elite> finds_;

  Buffer<RunTotals> saved_totals_;
  Buffer<std::uint64_t> saved_scores_;
  Buffer<Placement> saved_best_;
  Buffer<PlanPopulation> saved_plans_;
  Buffer<Unfinished> saved_unfinished_;
  Buffer<std::uint64_t> saved_counts_;
  Buffer<Placement> saved_leader_;
  Buffer<Findings> saved_findings_;
};

}  // namespace

std::unique_ptr<Search> make_round_search(Device& device, const Instance& instance, const RoundOptions& options) {
  return std::make_unique<RoundSearch>(device, instance, options);
}

}  // namespace evo::eternity
