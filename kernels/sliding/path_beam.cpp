// The beam's state, and the order of a generation's kernels.
#include "kernels/sliding/path_beam.h"

#include <chrono>

#include "kernels/sliding/beam.h"

namespace evo::sliding {
namespace {

// The paths in one launch, for each thread that the device can run: some milliseconds of work.
constexpr std::uint32_t paths_per_cpu_thread = 1 << 17;
constexpr std::uint32_t paths_per_gpu_thread = 64;

struct BeamState {
  Summary summary;
  std::uint32_t length;  // of every path
  std::uint32_t paths;
  std::uint32_t champion_length;
  std::uint32_t champion_path;  // no_key once it has been traced
};

class PathBeam final : public Search {
 public:
  PathBeam(Device& device, const Frame& frame, const BeamOptions& options, std::shared_ptr<Patterns> patterns)
      : Search(device),
        frame_(frame),
        options_(options),
        patterns_(std::move(patterns)),
        allocates_patterns_(!patterns_->allocated()),
        words_(divide_up(frame.cells, 8)),
        row_words_(divide_up(options.paths * no_move, 32U)),
        row_spans_(divide_up(row_words_, Ancestry::span_words)),
        beam_(device, options.paths, no_move),
        saved_state_(1),
        boards_(std::size_t{2} * options.paths * words_),
        traits_(std::size_t{2} * options.paths),
        lineage_(std::size_t{options.most_moves} * row_words_),
        champion_(options.most_moves),
        device_frame_(std::vector{frame}),
        tally_(1),
        span_ones_(std::size_t{options.most_moves} * row_spans_) {}

  void visit_state(const BufferVisitor& visit) override {
    visit("state", saved_state_, Keep::saved);
    visit("boards", boards_, Keep::saved);
    visit("traits", traits_, Keep::saved);
    visit("lineage", lineage_, Keep::saved);
    visit("champion", champion_, Keep::saved);
    visit("frame", device_frame_, Keep::work);
    visit("tally", tally_, Keep::work);
    visit("ones in spans", span_ones_, Keep::work);
    beam_.visit_state(visit);
    if (allocates_patterns_) patterns_->visit_state(visit);
  }

  void advance(const Slice& slice) override {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(slice.seconds);
    state_ = saved_state_.read().front();
    if (state_.summary.generations == 0) state_.summary = {};
    const Summary& summary = state_.summary;
    for (const std::uint64_t before = summary.generations;
         summary.generations - before < slice.generations && slice.stops.met_by(summary) == Stop::none;) {
      if (state_.paths == 0 || state_.length == options_.most_moves) {
        begin();
      } else if (patterns_->build(slice.seconds)) {
        take_step();
      }
      if (std::chrono::steady_clock::now() >= deadline) break;
    }
    saved_state_.write(0, {&state_, 1});
  }

  [[nodiscard]] std::vector<Summary> summaries() override { return {state_.summary}; }

  [[nodiscard]] Elite best(std::uint32_t /*instance*/) override {
    trace_champion();
    return {state_.summary.best, Elite::pack(champion_.read(0, state_.champion_length)), {}};
  }

 private:
  enum class Step : std::uint8_t { scoring, cutting, extending, closing };

  // Generations take the two halves in turn.
  [[nodiscard]] Paths paths_of_length(std::uint32_t length) const {
    const std::size_t first = length % 2 * options_.paths;
    return {boards_.data() + first * words_, traits_.data() + first};
  }

  void begin() {
    if (state_.summary.generations != 0) {
      trace_champion();
      lineage_.zero();
    }
    std::vector<std::byte> where(words_ * sizeof(std::uint64_t), std::byte{no_cell});
    for (int cell = 0; cell < frame_.cells; ++cell) where[frame_.start[cell]] = static_cast<std::byte>(cell);
    const auto distance = static_cast<std::uint8_t>(frame_.start_distance);
    const Traits traits{0, Traits::start_estimate, distance, frame_.moves_from[frame_.start_blank]};
    boards_.write_bytes(0, where);
    traits_.write(0, {&traits, 1});
    state_.length = 0;
    state_.paths = 1;
    conclude({.leader = std::uint64_t{distance} << 32, .distance_sum = distance});
  }

  [[nodiscard]] Extension extension() const {
    return {.frame = device_frame_.data(),
            .patterns = patterns_->lookup(options_.excess_weight),
            .words = words_,
            .hash_key = scramble(options_.seed),
            .tie_key = static_cast<std::uint32_t>(hash64(options_.seed, state_.summary.generations)),
            .parents = paths_of_length(state_.length),
            .children = paths_of_length(state_.length + 1),
            .costs = beam_.costs(),
            .survivors = beam_.survivors(),
            .hashes = beam_.hashes(),
            .lineage = lineage_.data() + std::size_t{state_.length} * row_words_};
  }

  // The state changes only when a generation closes. One that is done again sets the same bits of the lineage.
  void take_step() {
    switch (step_) {
      case Step::scoring:
        EVO_DISPATCH(score_extensions, device(), extension(), next_portion(state_.paths, Step::cutting));
        break;
      case Step::cutting:
        survivors_ = beam_.keep_fittest(state_.paths * no_move, options_.paths);
        step_ = Step::extending;
        break;
      case Step::extending:
        EVO_DISPATCH(extend_survivors, device(), extension(), next_portion(survivors_, Step::closing));
        break;
      case Step::closing:
        close();
        step_ = Step::scoring;
    }
  }

  // Some of a step's paths. With the last of them, it goes on to the step that is named.
  JobRange next_portion(std::uint32_t paths, Step then) {
    const std::uint64_t most = std::uint64_t{device().resident_teams(1)} *
                               (device().info().is_gpu() ? paths_per_gpu_thread : paths_per_cpu_thread);
    const JobRange portion{next_path_,
                           static_cast<std::uint32_t>(smaller<std::uint64_t>(next_path_ + most, paths))};
    next_path_ = portion.last == paths ? 0 : portion.last;
    if (portion.last == paths) step_ = then;
    return portion;
  }

  void close() {
    const PathTally empty;
    tally_.write(0, {&empty, 1});
    const std::uint8_t* const twins = beam_.flag_twins(survivors_);
    EVO_DISPATCH(close_generation, device(), extension().children.traits, twins, survivors_, tally_.data());
    state_.paths = survivors_;
    ++state_.length;
    conclude(tally_.read().front());
  }

  void conclude(const PathTally& tally) {
    Summary& summary = state_.summary;
    ++summary.generations;
    summary.evaluations += state_.paths;
    summary.individuals = state_.paths;
    summary.signature = tally.signature;
    summary.cost_sum = tally.distance_sum;
    if (const auto distance = static_cast<Cost>(tally.leader >> 32); distance < summary.best) {
      summary.best = summary.best_so_far = distance;
      summary.best_generation = summary.generations;
      state_.champion_length = state_.length;
      state_.champion_path = static_cast<std::uint32_t>(tally.leader);
    }
  }

  // Most champions are soon beaten, so one is traced only when it is asked for, or its lineage is about to go.
  void trace_champion() {
    if (state_.champion_path == no_key<std::uint32_t>) return;
    const Ancestry ancestry{lineage_.data(),        row_words_,           span_ones_.data(), row_spans_,
                            state_.champion_length, state_.champion_path, champion_.data()};
    EVO_DISPATCH(trace_path, device(), ancestry);
    state_.champion_path = no_key<std::uint32_t>;
  }

  Frame frame_;
  BeamOptions options_;
  std::shared_ptr<Patterns> patterns_;
  bool allocates_patterns_;
  int words_;
  std::uint32_t row_words_;
  std::uint32_t row_spans_;
  Beam beam_;
  BeamState state_{};

  // The generation under way, which a resumed search does again.
  Step step_ = Step::scoring;
  std::uint32_t next_path_ = 0;
  std::uint32_t survivors_ = 0;

  Buffer<BeamState> saved_state_;
  Buffer<std::uint64_t> boards_;
  Buffer<Traits> traits_;
  Buffer<std::uint32_t> lineage_;
  Buffer<std::uint8_t> champion_;
  Buffer<Frame> device_frame_;
  Buffer<PathTally> tally_;
  Buffer<std::uint32_t> span_ones_;
};

}  // namespace

std::unique_ptr<Search> make_path_beam(Device& device, const Board& start, const Board& goal,
                                       const BeamOptions& options, std::shared_ptr<Patterns> patterns) {
  return std::make_unique<PathBeam>(device, Frame(start, goal), options, std::move(patterns));
}

}  // namespace evo::sliding
