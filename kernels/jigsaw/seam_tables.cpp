// The seam tables' memory.
#include "kernels/jigsaw/seam_tables.h"

namespace evo::jigsaw {

SeamTables::SeamTables(Device& device, const Borders& borders, const Options& options)
    : device_(device),
      metric_(borders.metric),
      shape_{.turning = borders.turning,
             .first_blank = borders.poses,
             .nothing = borders.turning.pose(options.grid.cells()),
             .profiles = {borders.poses, borders.perimeter}},
      puzzles_(options.ga.instances),
      dense_(options.dense),
      stages_(device),
      borders_(named("borders"), borders.places),
      given_(named("given costs"), borders.given ? *borders.given : std::vector<float>()),
      forbidden_(named("forbidden seams"), options.forbidden),
      margin_costs_(named("margin costs"), options.margin_costs),
      profiles_(named("profiles"), metric_.learned ? 0 : puzzles_ * shape_.profiles.floats()),
      rivals_(named("rivals"), puzzles_ * shape_.rival_places()),
      rival_costs_(named("rival costs"), rivals_.size()),
      candidates_(named("candidates"), puzzles_ * shape_.candidate_places()),
      costs_(named("seam costs"), dense_ ? puzzles_ * shape_.cost_places() : 0),
      sketches_(named("sketches"), dense_ ? 0 : std::size_t{borders.poses} * sides),
      longlists_(named("longlists"), sketches_.size() * Seams::longlist),
      memo_(named("memo"), dense_ ? 0 : std::size_t{shape_.nothing} * 2 * Seams::memo_slots) {
  if (metric_.learned) add_part(learned_.emplace(device, borders));
}

Seams SeamTables::view() const {
  return {.turning = shape_.turning,
          .first_blank = shape_.first_blank,
          .nothing = shape_.nothing,
          .candidates = candidates_.data(),
          .rivals = rivals_.data(),
          .rival_costs = rival_costs_.data(),
          .forbidden_seams = forbidden_.data(),
          .forbidden_count = static_cast<int>(forbidden_.size()),
          .costs = dense_ ? costs_.data() : nullptr,
          .profiles = {shape_.first_blank, shape_.profiles.perimeter, profiles_.data()},
          .sketches = dense_ ? nullptr : sketches_.data(),
          .memo = memo_.data()};
}

bool SeamTables::build(double seconds) {
  if (!begun_) {
    if (learned_ && !learned_->train(seconds)) return false;
    if (learned_) learned_->add_stages(view(), stages_);
    if (!dense_) memo_.zero();
    const TableMemory memory{view(),
                             metric_,
                             borders_.data(),
                             longlists_.data(),
                             margin_costs_.size() == 0 ? nullptr : margin_costs_.data(),
                             given_.size() == 0 ? nullptr : given_.data()};
    EVO_DISPATCH(add_table_stages, device_, memory, puzzles_, stages_);
    begun_ = true;
  }
  return stages_.advance(seconds);
}

void SeamTables::build_alone() {
  allocate_buffers(device_);
  while (!build(1)) {
  }
}

}  // namespace evo::jigsaw
