// The jigsaw's searches: the pieces' borders and options in, a Search out.
#pragma once

#include <memory>

#include "kernels/evolution/ga_search.h"
#include "kernels/jigsaw/borders.h"

namespace evo::jigsaw {

struct Grid {
  int columns = 0;
  int rows = 0;

  [[nodiscard]] EVO_BOTH int cells() const { return columns * rows; }

  // Poses and cells are numbered in 16 bits, cells with a margin round the grid.
  static constexpr int most_pieces = 40'000;
  static constexpr int most_poses = 64'000;
  [[nodiscard]] bool fits() const {
    return std::int64_t{columns} * rows <= most_pieces && (columns + 1) * (rows + 2) <= 0xFFFF;
  }

  bool operator==(const Grid&) const = default;
};

struct Pin {
  int column;
  int row;
  std::uint32_t pose;
};

// `second` lies east of `first` (axis 0) or south of it (axis 1). As a second, `any_pose` stands for them all.
inline constexpr std::uint32_t any_pose = 0xFFFF;
EVO_BOTH std::uint64_t seam_key(int axis, std::uint32_t first, std::uint32_t second) {
  return std::uint64_t{first << 16 | second} << 1 | axis;
}

// Cells that outnumber the pieces are filled with blanks, which are numbered after the pieces. With dense tables,
// the GA's instances may be several puzzles of one shape.
struct Options {
  Grid grid;
  GaOptions ga{};
  double mutation = 0.02;  // in growth, the chance that a piece inherits no neighbour
  bool dense = true;       // whether the tables hold every seam, or only lists of the likely ones

  std::vector<Pin> pins{};
  std::vector<std::uint64_t> forbidden{};  // seam keys, sorted

  // By pose and side, what it adds to any seam, so that it had better lie outside. Only dense tables take these.
  std::vector<std::uint16_t> margin_costs{};

  // Whether some children are made by band_exchange.h. That needs dense tables too, and no pins.
  bool exchanges_bands = false;
};

// An elite's genome is each cell's Pose, row by row. Its evidence is, for each pose and side, the two Poses that
// were found least dissimilar there, best first; a number past all poses stands for none. Under the learned
// measure, the network's weights follow.
template <Backend>
std::unique_ptr<GaSearch> make_search(Device& device, const Borders& borders, const Options& options);

// The papers' crossovers take dense tables, and neither turns nor pins.
enum class Paper : std::uint8_t { sholomon, hynek, guo };

template <Backend>
std::unique_ptr<GaSearch> make_paper_search(Device& device, const Borders& borders, const Options& options,
                                            Paper paper);

}  // namespace evo::jigsaw
