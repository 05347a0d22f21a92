// The batches of a count. Each rank takes every so-manyth opening.
#include "kernels/eternity/counting.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/eternity/finishers.h"
#include "kernels/eternity/prefix_walk.h"
#include "kernels/eternity/start.h"
#include "kernels/evolution/ranks.h"

namespace evo::eternity {
namespace {

// Openings are long enough for a job to make about this many placements. If the model is wrong, and one makes
// `job_cap`, the batch is done again with longer ones.
constexpr std::uint32_t usual_job = 4096;
constexpr std::uint32_t job_cap = 1 << 24;

// A stop loses a batch, so each has a fraction of the openings that came before it.
constexpr std::uint64_t first_batch = 1 << 14;
constexpr std::uint64_t earlier_per_opening = 8;
constexpr std::uint64_t most_steps_per_opening = 64;

bool has_turned_copies(const Instance& instance) {
  return instance.turnable && std::ranges::count(instance.clues, empty) == instance.cells();
}

// With a frame, a corner.
std::optional<int> anchor_of(const Instance& instance) {
  for (int piece = 0; piece < instance.cells(); ++piece) {
    const auto rims = std::ranges::count(instance.pieces[piece], rim);
    if (instance.framed ? rims == 2 : distinct_turns(instance, piece) == sides) return piece;
  }
  return std::nullopt;
}

// Turning a board turns each of its pieces, so of its turned copies just one has the anchor in its first turns.
Instance without_turned_copies(Instance instance) {
  if (!has_turned_copies(instance)) return instance;
  const int piece = anchor_of(instance).value();
  if (instance.width != instance.height || !instance.framed) {
    instance.anchor = {piece, instance.width == instance.height ? 1 : 2};
    return instance;
  }
  Placement& corner = instance.clues.front() = placement(piece, 0);
  while (!suits(instance, 0, corner)) ++corner;
  return instance;
}

TreeModel tree_of(const Instance& instance, const Route& route) {
  return {instance, route, count_sides(instance)};
}

Route smallest_route(const Instance& instance) {
  std::vector<Route> routes;
  for (const Order order : {Order::rows, Order::even, Order::squares}) {
    for (int orientation = 0; orientation < Route::orientations; ++orientation)
      routes.emplace_back(instance, orientation, order);
  }
  return std::ranges::min(routes, {}, [&](const Route& route) { return tree_of(instance, route).size(0); });
}

int opening_length(const Instance& instance, const Route& route, double job) {
  const std::vector<double> boards = tree_of(instance, route).boards_by_depth(0);
  int length = instance.cells() - 1;
  double deeper = boards.back();
  for (int depth = length; depth >= 1; deeper += boards[depth--]) {
    if (deeper <= job * boards[depth]) length = depth;
  }
  return length;
}

class Counter final : public Search {
 public:
  Counter(Device& device, const Instance& instance, const CountOptions& options)
      : Search(device, options.ranks, options.islands),
        instance_(without_turned_copies(instance)),
        options_(options),
        route_(smallest_route(instance_)),
        walk_(instance_, route_, static_cast<std::uint32_t>(scramble(options.seed))),
        starts_(Positions::shaped_for(instance_.cells(), route_.lines)),
        finishers_(device, instance_, starts_, options.population),
        records_(device),
        paths_(device),
        path_numbers_(device),
        saved_state_(named("state", Keep::saved), 1),
        saved_cursor_(named("cursor", Keep::saved), instance_.cells()),
        saved_listed_(named("solutions", Keep::live), Count::most_listed(instance_.cells()) * instance_.cells()) {
    add_part(finishers_);
  }

  void advance(const Slice& slice) override {
    SharedSlice shared(ranks(), slice.seconds);
    if (!std::exchange(is_awake_, true)) wake();
    const std::uint64_t first = state_.summary.generations;
    while (state_.summary.generations - first < slice.generations && !shared.is_over()) {
      if (slice.stops.met_by(state_.summary) != Stop::none || is_exhausted()) return;
      if (!batch_) begin_batch();
      if (shared.complete([&](double seconds) { return work(seconds); })) end_batch();
    }
  }

  [[nodiscard]] bool is_exhausted() const override { return state_.totals.share_done == 1; }

  std::vector<Summary> summaries() override { return {state_.summary}; }

  Elite best(std::uint32_t /*instance*/) override {
    Elite elite{state_.summary.best, Elite::pack(std::vector{state_.totals}), {}};
    const auto boards = std::as_bytes(std::span(listed_));
    elite.genome.insert(elite.genome.end(), boards.begin(), boards.end());
    return elite;
  }

  std::optional<Census> census() override {
    return Census{.unit = "placements",
                  .evaluations = state_.totals.placements,
                  .costs = {},
                  .depths = {},
                  .share_done = state_.totals.share_done};
  }

 private:
  // At the end of the last batch.
  struct State {
    Summary summary;
    Count::Totals totals;
    std::uint64_t openings;
    std::uint32_t length, cursor_size;
  };

  struct Batch {
    std::uint64_t openings = 0, placements = 0;  // of the host's, for all ranks
    std::vector<Elite> solutions{};
    bool is_done = false;
  };

  [[nodiscard]] std::size_t scratch_bytes() const override {
    const std::size_t opening = starts_.chunks * sizeof(Chunk) + instance_.cells() * sizeof(Placement);
    return opening * options_.population / ranks().count();
  }

  void wake() {
    state_ = saved_state_.read().front();
    if (saved_listed_.live().bytes != 0)
      listed_ = saved_listed_.read(0, saved_listed_.live().bytes / sizeof(Placement));
    if (state_.summary.generations != 0) return walk_.seek(saved_cursor_.read(0, state_.cursor_size));
    state_.summary = {.best = Count::cost_of_none, .best_so_far = Count::cost_of_none};
    state_.length = opening_length(instance_, route_, std::min(usual_job, options_.population));
  }

  void begin_batch() {
    const std::uint64_t size =
        std::min<std::uint64_t>(std::max(first_batch, state_.openings / earlier_per_opening), options_.population);
    const Ancestry shape{.leg_length = static_cast<int>(state_.length)};
    std::vector<Chunk> records;
    std::vector<std::uint32_t> paths, numbers;
    cursor_before_ = walk_.cursor();
    Batch& batch = batch_.emplace();
    while (batch.openings < size && batch.placements < size * most_steps_per_opening) {
      const bool is_opening = walk_.step(shape.leg_length);
      if (walk_.cursor().empty()) break;
      ++batch.placements;
      if (!is_opening || batch.openings++ % ranks().count() != static_cast<std::uint64_t>(ranks().rank()))
        continue;
      records.resize(records.size() + starts_.chunks);
      const Position position(&records.back() + 1 - starts_.chunks, starts_.used_words);
      lay_prefix(instance_, route_, walk_.opening(), position);
      position.lineage() = hash(static_cast<std::uint32_t>(options_.seed), batch.openings);
      paths.resize(paths.size() + shape.path_words(), Ancestry::root);
      std::memcpy(&paths.back() + 2 - shape.path_words(), walk_.opening().data(),
                  shape.leg_length * sizeof(Placement));
      numbers.push_back(numbers.size());
    }
    starts_.count = numbers.size();
    batch.is_done = numbers.empty();
    if (batch.is_done) return;

    records.resize(records.size() + Chunk::overread);
    records_.assign(records);
    paths_.assign(paths);
    path_numbers_.assign(numbers);
    starts_.records = records_.data();
    starts_.depth = shape.leg_length;
    starts_.history = {.first_depth = shape.leg_length,
                       .start_paths = path_numbers_.data(),
                       .ancestry = {paths_.data(), shape.leg_length}};
    finishers_.begin(route_, starts_, std::vector(instance_.cells(), true),
                     {.schedule = {std::vector(instance_.cells(), 0), 0},
                      .cap = job_cap,
                      .to_beat = 0,
                      .to_keep = room_in_list() != 0 ? 1U : 0U,
                      .exhaustive = true});
  }

  [[nodiscard]] std::size_t room_in_list() const {
    const std::size_t most = Count::most_listed(instance_.cells());
    return most - std::min<std::uint64_t>(state_.totals.solutions, most);
  }

  bool work(double seconds) {
    batch_->is_done = batch_->is_done || finishers_.advance(seconds, batch_->solutions);
    if (batch_->solutions.size() >= room_in_list()) finishers_.stop_keeping();
    return batch_->is_done;
  }

  void end_batch() {
    const Batch batch = std::move(*std::exchange(batch_, std::nullopt));
    const FinishTally tally = starts_.count != 0 ? finishers_.tally() : FinishTally{};
    std::array<std::uint64_t, 4> sums{tally.capped, tally.placements, tally.arrivals.back(), tally.signature};
    ranks().add_up(sums);
    const auto [capped, placements, solutions, signature] = sums;
    if (capped != 0) {
      state_.length += divide_up(instance_.cells() - 1 - state_.length, 8U);
      return walk_.seek(cursor_before_);
    }
    list(batch.solutions);
    state_.openings += batch.openings;
    state_.totals = {state_.totals.solutions + solutions, state_.totals.placements + batch.placements + placements,
                     walk_.cursor().empty() ? 1 : std::min(walk_.share_done(), std::nextafter(1.0, 0.0))};
    const Cost cost = Count{state_.totals}.cost();
    const Summary& before = state_.summary;
    state_.summary = {.generations = before.generations + 1,
                      .evaluations = state_.totals.placements,
                      .best_generation = cost < before.best ? before.generations + 1 : before.best_generation,
                      .signature = hash64(before.signature, signature),
                      .individuals = 1,
                      .cost_sum = cost,
                      .best = cost,
                      .best_so_far = cost};
    state_.cursor_size = walk_.cursor().size();
    saved_state_.write(0, std::span(&state_, 1));
    if (state_.cursor_size != 0) saved_cursor_.write(0, walk_.cursor());
  }

  // Only the first rank has the list. A batch's solutions are sorted, since they are found in no fixed order.
  void list(const std::vector<Elite>& own) {
    std::vector<std::byte> genomes;
    for (const Elite& solution : own)
      genomes.insert(genomes.end(), solution.genome.begin(), solution.genome.end());
    const auto all = Elite::unpack<Placement>(ranks().collect_items<std::byte>(genomes));
    std::vector<Board> boards;
    for (auto first = all.begin(); first != all.end(); first += instance_.cells())
      boards.emplace_back(first, first + instance_.cells());
    std::ranges::sort(boards);
    boards.resize(std::min(boards.size(), room_in_list()));
    if (boards.empty()) return;
    const std::size_t before = listed_.size();
    for (const Board& board : boards) listed_.insert(listed_.end(), board.begin(), board.end());
    saved_listed_.write(before, std::span(listed_).subspan(before));
    saved_listed_.set_live_items(0, listed_.size());
  }

  const Instance instance_;
  const CountOptions options_;
  const Route route_;
  PrefixWalk walk_;
  Positions starts_;
  Finishers finishers_;

  bool is_awake_ = false;
  State state_{};
  std::vector<Placement> listed_;
  std::optional<Batch> batch_;
  std::vector<std::uint16_t> cursor_before_;  // this batch

  Table<Chunk> records_;
  Table<std::uint32_t> paths_, path_numbers_;
  Buffer<State> saved_state_;
  Buffer<std::uint16_t> saved_cursor_;
  Buffer<Placement> saved_listed_;
};

}  // namespace

Count Count::of(const Elite& elite, int cells) {
  Count count{elite.genes<Totals>().at(0)};
  const Board all = elite.genes<Placement>();
  for (auto first = all.begin() + sizeof(Totals) / sizeof(Placement); all.end() - first >= cells; first += cells)
    count.listed.emplace_back(first, first + cells);
  return count;
}

bool can_fix_orientation(const Instance& instance) { return !has_turned_copies(instance) || anchor_of(instance); }

double expected_placements(const Instance& instance) {
  const Instance fixed = without_turned_copies(instance);
  return tree_of(fixed, smallest_route(fixed)).size(0);
}

std::unique_ptr<Search> make_counter(Device& device, const Instance& instance, const CountOptions& options) {
  return std::make_unique<Counter>(device, instance, options);
}

}  // namespace evo::eternity
