// Building the seam tables on a device.
#pragma once

#include "kernels/device/stages.h"
#include "kernels/jigsaw/seams.h"

namespace evo::jigsaw {

// Where the stages find their memory.
struct TableMemory {
  Seams seams;
  std::array<int, 2> seam_length;
  const Rgb* borders;
  float* profiles;
  Piece* rivals;
  std::uint16_t* rival_costs;
};

template <Backend>
void add_table_stages(Device& device, const TableMemory& memory, Stages& stages);

class SeamTables {
 public:
  SeamTables(Device& device, const Borders& borders);

  void visit_state(const BufferVisitor& visit);

  // Once the buffers are allocated: works for about `seconds`, and says whether the tables are ready.
  bool build(double seconds);

  [[nodiscard]] Seams view() const { return {pieces_, costs_.data(), candidates_.data()}; }
  [[nodiscard]] const Buffer<std::uint16_t>& costs() const { return costs_; }
  [[nodiscard]] const Buffer<Piece>& candidates() const { return candidates_; }
  [[nodiscard]] const Buffer<Piece>& rivals() const { return rivals_; }

 private:
  Device& device_;
  std::uint32_t pieces_;
  std::array<int, 2> seam_length_;
  Stages stages_;
  bool begun_ = false;

  Buffer<Rgb> borders_;
  Buffer<float> profiles_;
  Buffer<Piece> rivals_;
  Buffer<std::uint16_t> rival_costs_;
  Buffer<std::uint16_t> costs_;
  Buffer<Piece> candidates_;
};

}  // namespace evo::jigsaw
