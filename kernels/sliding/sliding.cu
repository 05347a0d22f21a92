// Launches the sliding-tile kernels.
#include "kernels/sliding/path_kernels.h"
#include "kernels/sliding/pattern_kernels.h"
#include "kernels/sliding/walk_operators.h"

namespace evo::sliding {
namespace {

class WalkSearch final : public Ga<WalkProblem, Schedule::phases> {
 public:
  WalkSearch(Device& device, const Frame& frame, const GaOptions& ga, const WalkOptions& options)
      : Ga(device, ga, {nullptr, options}), frame_(std::vector{frame}) {}

  void visit_state(const BufferVisitor& visit) override {
    Ga::visit_state(visit);
    visit("frame", frame_, Keep::work);
  }

 private:
  bool prepare(double /*seconds*/) override {
    problem().frame = frame_.data();
    return true;
  }

  Buffer<Frame> frame_;
};

}  // namespace

template <>
std::unique_ptr<Search> make_walk_search<this_backend>(Device& device, const Frame& frame, const GaOptions& ga,
                                                       const WalkOptions& options) {
  return std::make_unique<WalkSearch>(device, frame, ga, options);
}

template <>
void spread_layer<this_backend>(Device& device, const PatternLayer& layer) {
  for_each(device, layer.pattern.placements, SpreadPlacement{layer});
}

template <>
void score_extensions<this_backend>(Device& device, const Extension& extension, JobRange parents) {
  for_each(device, parents.size(), ScoreExtensions{extension, parents.first});
}

template <>
void extend_survivors<this_backend>(Device& device, const Extension& extension, JobRange survivors) {
  for_each(device, survivors.size(), ExtendSurvivor{extension, survivors.first});
}

template <>
void close_generation<this_backend>(Device& device, Traits* traits, const std::uint8_t* twins, std::uint32_t paths,
                                    PathTally* tally) {
  run_jobs(device, {0, divide_up(paths, CloseGeneration::batch)}, CloseGeneration{traits, twins, paths, tally});
}

template <>
void trace_path<this_backend>(Device& device, const Ancestry& ancestry) {
  run_jobs(device, {0, ancestry.length * ancestry.row_spans}, CountSpan{ancestry, Divisor(ancestry.row_spans)});
  run_jobs(device, {0, 1}, TracePath{ancestry});
}

}  // namespace evo::sliding
