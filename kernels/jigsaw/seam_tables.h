// Building the seam tables on a device.
#pragma once

#include "kernels/jigsaw/learned_measure.h"

namespace evo::jigsaw {

template <Backend>
void add_table_stages(Device& device, const TableMemory& memory, std::uint32_t puzzles, Stages& stages);

// For each of `some_sides`, which are `pose * sides + side`: its best buddy, the pose that suits it best and that
// it suits best in turn; or `borders.poses` if it has none. This needs no tables.
template <Backend>
std::vector<std::uint32_t> find_buddies(Device& device, const Borders& borders,
                                        const std::vector<std::uint32_t>& some_sides);

class SeamTables : public BufferOwner {
 public:
  // Of the options it takes the number of puzzles and of cells, the form, the forbidden seams and the margins.
  SeamTables(Device& device, const Borders& borders, const Options& options);

  // Once the buffers are allocated: works for about `seconds`, and says whether the tables are ready.
  bool build(double seconds);

  // Outside a search: allocates the buffers, and builds to the end.
  void build_alone();

  [[nodiscard]] Seams view() const;
  [[nodiscard]] const Buffer<std::uint16_t>& costs() const { return costs_; }
  [[nodiscard]] const Buffer<Pose>& candidates() const { return candidates_; }
  [[nodiscard]] const Buffer<Pose>& rivals() const { return rivals_; }
  [[nodiscard]] const Buffer<std::uint16_t>& rival_costs() const { return rival_costs_; }

  // The learned measure's, or none.
  [[nodiscard]] std::vector<float> weights() const {
    return learned_ ? learned_->weights().read() : std::vector<float>();
  }

 private:
  Device& device_;
  Metric metric_;
  Seams shape_;  // with no pointers
  std::uint32_t puzzles_;
  bool dense_;
  Stages stages_;
  bool begun_ = false;

  Buffer<BorderPlace> borders_;
  Buffer<float> given_;
  Buffer<std::uint64_t> forbidden_;
  Buffer<std::uint16_t> margin_costs_;
  Buffer<float> profiles_;
  Buffer<Pose> rivals_;
  Buffer<std::uint16_t> rival_costs_;
  Buffer<Pose> candidates_;
  Buffer<std::uint16_t> costs_;
  Buffer<Sketch> sketches_;
  Buffer<std::uint32_t> longlists_;
  Buffer<std::uint32_t> memo_;
  std::optional<LearnedMeasure> learned_;
};

}  // namespace evo::jigsaw
