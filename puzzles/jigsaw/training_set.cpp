// Cut a tile anywhere and leave out the gap, and the two edges are a true seam with this picture's content and
// noise.
#include "puzzles/jigsaw/training_set.h"

#include <algorithm>
#include <numeric>

#include "kernels/device/random.h"
#include "puzzles/jigsaw/jpeg_damage.h"
#include "puzzles/jigsaw/paper.h"

namespace evo::jigsaw {
namespace {

// JPEG mixes a real side with its false neighbour. So in a splice every tile is cut at one line, its second part
// moves on to another tile's cell, and the whole is compressed.
struct Splice {
  int first_pixel;
  int line;   // the last of each first part
  int shift;  // how many cells the second parts have moved
};

class Cutter {
 public:
  Cutter(const Tiles& tiles, Turning turning, Training training)
      : plane_(tiles),
        turning_(turning),
        training_(training),
        page_(paper_of(tiles).has_value()),
        by_tone_(tiles.count()) {
    for (const int axis : {east, south}) {
      if (tiles.has_seams(axis)) axes_.push_back(axis);
    }
    std::vector<double> greys(tiles.count());
    std::ranges::transform(tiles.pieces, greys.begin(), mean_grey);
    std::iota(by_tone_.begin(), by_tone_.end(), 0);
    std::ranges::stable_sort(by_tone_, {}, [&](int piece) { return greys[piece]; });
  }

  TrainingSet cut() {
    set_.pixels = plane_.pixels;
    set_.window = TrainingSet::longest_window;
    for (const int axis : axes_) set_.window = std::min(set_.window, extent(1 - axis));
    for (std::uint32_t side = 0; side < turning_.pose(count()) * sides; ++side)
      set_.sides.push_back(real_side(side / sides, static_cast<int>(side % sides)));
    if (training_.jpeg_quality != 0) add_splices();
    for (int step = 0; step < training_.steps; ++step) add_batch();
    return std::move(set_);
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(by_tone_.size()); }
  [[nodiscard]] int extent(int axis) const { return plane_.view(0).extent[axis]; }
  int below(std::size_t bound) { return static_cast<int>(random_.below(bound)); }

  // A side is read no deeper than a cut can be, on both its sides and in many places.
  [[nodiscard]] int depth(int axis) const {
    constexpr int deepest = 40;
    return std::clamp((extent(axis) - training_.gap) * 7 / 20, 1, deepest);
  }

  int random_line(int axis) { return depth(axis) - 1 + below(extent(axis) - training_.gap - 2 * depth(axis) + 1); }

  // What would be that side if the view ended at `line`. JPEG's blocks start at `origin` along that axis.
  [[nodiscard]] Strip strip(const PixelView& view, int piece, int side, int line, int place,
                            int origin = 0) const {
    const int axis = axis_of(side), inward = side < west ? -view.steps[axis] : view.steps[axis];
    Strip strip{view.index(axis, line, place),         view.steps[1 - axis],           inward, piece,
                static_cast<std::int8_t>(depth(axis)), static_cast<std::int8_t>(side), {}};
    if (training_.jpeg_quality != 0) {
      // How much of the edge's blocks is the false neighbour's.
      const int width = plane_.size().width,
                at = std::abs(inward) == 1 ? strip.first % width : strip.first / width % plane_.size().height;
      const int outside = inward > 0 ? at - origin : origin - at - 1;
      strip.notes[0] = static_cast<std::int8_t>(2 * (outside & (jpeg_block - 1)) - 4);
      strip.notes[1] = static_cast<std::int8_t>((outside & (2 * jpeg_block - 1)) - 4);
    } else if (page_ && turning_.bits == 0) {
      strip.notes[0] = side >= west ? 4 : -4;
      strip.notes[1] = axis == south ? 4 : -4;
    }
    return strip;
  }

  [[nodiscard]] Strip real_side(std::uint32_t pose, int side) const {
    const auto piece = static_cast<int>(turning_.piece(pose));
    const PixelView posed = plane_.view(piece).posed(turning_, pose);
    return strip(posed, piece, side, side < west ? extent(axis_of(side)) - 1 : 0, 0);
  }

  // A photograph is much the same in a mirror, but print is not.
  PixelView varied(int piece) {
    const PixelView view = plane_.view(piece);
    const std::uint32_t chance = random_.word();
    return view.posed(page_ ? turning_ : Turning{extent(east) == extent(south) ? 3 : 2, true}, chance);
  }

  void add_splices() {
    constexpr std::size_t enough_pixels = 8'000'000, most = 48;
    const std::size_t wanted = std::clamp<std::size_t>(enough_pixels / plane_.pixels.size(), axes_.size(), most);
    Plane spliced = plane_;
    for (std::size_t made = 0; made < wanted; ++made) {
      const int axis = axes_[made % axes_.size()];
      const Splice splice{static_cast<int>(set_.pixels.size()), random_line(axis), 1 + below(count() - 1)};
      for (int piece = 0; piece < count(); ++piece) {
        const PixelView from = varied(piece);
        const std::array parts{plane_.view(piece), plane_.view((piece + splice.shift) % count())};
        for (int line = 0; line < extent(axis); ++line) {
          const PixelView& to = parts[line > splice.line ? 1 : 0];
          for (int place = 0; place < extent(1 - axis); ++place)
            spliced.pixels[to.index(axis, line, place)] = plane_.pixels[from.index(axis, line, place)];
        }
      }
      compress(spliced, training_.jpeg_quality,
               axis == east ? Point{splice.line + 1, 0} : Point{0, splice.line + 1});
      set_.pixels.insert(set_.pixels.end(), spliced.pixels.begin(), spliced.pixels.end());
      splices_[axis].push_back(splice);
    }
  }

  Example example_from(int piece, int axis) {
    const int place = below(extent(1 - axis) - set_.window + 1);
    if (splices_[axis].empty()) {
      const PixelView view = varied(piece);
      const int line = random_line(axis);
      return {strip(view, piece, axis, line, place),
              strip(view, piece, opposite(axis), line + 1 + training_.gap, place)};
    }
    const Splice splice = splices_[axis][below(splices_[axis].size())];
    const bool flipped = !page_ && below(2) == 0;
    const auto part = [&](int cell, int side, int line) {
      PixelView view = flipped ? plane_.view(cell).flipped(1 - axis) : plane_.view(cell);
      view.corner += splice.first_pixel;
      return strip(view, piece, side, line, place, splice.line + 1);
    };
    return {part(piece, axis, splice.line),
            part((piece + splice.shift) % count(), opposite(axis), splice.line + 1)};
  }

  // Most wrong answers are easy, so half of the batches come from tiles of much the same tone.
  void add_batch() {
    const int axis = axes_[below(axes_.size())];
    const int range = below(2) == 0 ? count() : std::min(count(), std::max(count() / 6, 32));
    const int lowest = std::clamp(below(count()) - range / 2, 0, count() - range);
    for (int example = 0; example < TrainingSet::batch; ++example)
      set_.examples.push_back(example_from(by_tone_[lowest + below(range)], axis));
  }

  const Plane plane_;
  const Turning turning_;
  const Training training_;
  const bool page_;
  std::vector<int> axes_;
  std::vector<int> by_tone_;
  std::array<std::vector<Splice>, 2> splices_;  // by axis
  Random random_{{}};                           // the measure belongs to the puzzle, and not to a run's seed
  TrainingSet set_;
};

}  // namespace

bool can_learn(const Tiles& tiles, Turning turning, int gap) {
  constexpr int least_thickness = 6;
  constexpr std::uint32_t most_poses = 8192;
  constexpr std::int64_t most_pixels = 100'000'000;
  const auto [width, height] = tiles.piece_size();
  return (!tiles.has_seams(east) || width - gap >= least_thickness) &&
         (!tiles.has_seams(south) || height - gap >= least_thickness) &&
         turning.pose(tiles.grid.cells()) <= most_poses &&
         std::int64_t{width} * height * tiles.count() <= most_pixels;
}

TrainingSet training_set(const Tiles& tiles, Turning turning, Training training) {
  return Cutter(tiles, turning, training).cut();
}

}  // namespace evo::jigsaw
