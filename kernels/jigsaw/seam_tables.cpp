// The seam tables' memory.
#include "kernels/jigsaw/seam_tables.h"

#include "kernels/jigsaw/profiles.h"

namespace evo::jigsaw {

SeamTables::SeamTables(Device& device, const Borders& borders)
    : device_(device),
      pieces_(borders.grid.pieces()),
      seam_length_(borders.seam_length),
      stages_(device),
      borders_(borders.pixels),
      profiles_(Profiles{pieces_, borders.line_length()}.floats()),
      rivals_(std::size_t{pieces_} * sides * 2),
      rival_costs_(rivals_.size()),
      costs_(std::size_t{2} * (pieces_ + 1) * (pieces_ + 1)),
      candidates_(std::size_t{pieces_} * sides * Seams::shortlist) {}

void SeamTables::visit_state(const BufferVisitor& visit) {
  visit("borders", borders_, Keep::work);
  visit("profiles", profiles_, Keep::work);
  visit("rivals", rivals_, Keep::work);
  visit("rival costs", rival_costs_, Keep::work);
  visit("seam costs", costs_, Keep::work);
  visit("candidates", candidates_, Keep::work);
}

bool SeamTables::build(double seconds) {
  if (!begun_) {
    const TableMemory memory{view(),           seam_length_,   borders_.data(),
                             profiles_.data(), rivals_.data(), rival_costs_.data()};
    EVO_DISPATCH(add_table_stages, device_, memory, stages_);
    begun_ = true;
  }
  return stages_.advance(seconds);
}

}  // namespace evo::jigsaw
