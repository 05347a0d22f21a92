// Each kind of damage has a random stream of its own, so a seed gives the same order under any of them.
#include "puzzles/jigsaw/shuffling.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "kernels/device/math.h"
#include "kernels/device/random.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/limits.h"

namespace evo::jigsaw {
namespace {

// Apart from the streams of a search with the same seed.
enum Purpose : std::uint8_t { for_order = 1, for_noise };

template <class Sample>
void add_noise(Picture& piece, double deviation, Random& random) {
  constexpr double full = std::numeric_limits<Sample>::max();
  for (std::size_t index = 0; index < piece.pixels.size() / sizeof(Sample); ++index) {
    if (piece.format.channels == 4 && index % 4 == 3) continue;
    Sample sample{};
    std::memcpy(&sample, &piece.pixels[index * sizeof sample], sizeof sample);
    sample = static_cast<Sample>(
        std::round(std::clamp(sample + gaussian(random.word()) * deviation * full / 255, 0.0, full)));
    std::memcpy(&piece.pixels[index * sizeof sample], &sample, sizeof sample);
  }
}

Tiles damaged(const Tiles& picture, std::uint64_t seed, const Damage& damage) {
  const auto [width, height] = picture.piece_size();
  if (damage.erode > picture.most_trim())
    throw InputError(
        fmt::format("--erode {} leaves nothing of pieces of {}x{} pixels", damage.erode, width, height));
  Tiles tiles = picture.trimmed(damage.erode);
  if (damage.noise == 0) return tiles;
  Random random({.seed = seed, .purpose = for_noise});
  for (Picture& piece : tiles.pieces)
    (piece.format.bits == 8 ? add_noise<std::uint8_t> : add_noise<std::uint16_t>)(piece, damage.noise, random);
  return tiles;
}

}  // namespace

Shuffled shuffle(const Tiles& picture, std::uint64_t seed, const Damage& damage) {
  const Tiles source = damaged(picture, seed, damage);
  const int kept = source.count() - static_cast<int>(std::lround(damage.missing * source.count()));
  if (kept < 2) throw InputError("--missing leaves fewer than two pieces");

  Random random({.seed = seed, .purpose = for_order});
  Shuffled puzzle{{source.grid, std::vector<Picture>(kept)}, {as_given(source), source.piece_size()}};
  evo::shuffle(puzzle.key.truth.cells.data(), source.count(), random);
  const Turning turning = source.turning(damage.rotate, damage.mirror);
  for (int cell = 0; cell < source.count(); ++cell) {
    Placed& placed = puzzle.key.truth.cells[cell];
    const std::uint32_t way = turning.way(random.word());
    if (placed.piece >= kept) {
      placed = {};
      continue;
    }
    placed = placed_as(turning, turning.pose(placed.piece) + way);
    puzzle.tiles.pieces[placed.piece] =
        posed(source, placed_as(turning, turning.pose(cell) + turning.way(turning.undoing(way))));
  }
  return puzzle;
}

Picture lay_out(const Tiles& tiles, int gutter) {
  if (gutter == 0) return assemble(tiles, as_given(tiles));
  const Size step{tiles.piece_size().width + gutter, tiles.piece_size().height + gutter};
  const Size size{tiles.grid.columns * step.width + gutter, tiles.grid.rows * step.height + gutter};
  if (std::size_t{1} * size.width * size.height > limits::pixels)
    throw InputError(fmt::format("--gutter {} takes the picture past the limit of {} million pixels", gutter,
                                 limits::pixels / 1'000'000));
  Picture picture = Picture::blank(size, tiles.pieces.front().format);
  std::ranges::fill(picture.pixels, '\xFF');
  for (int piece = 0; piece < tiles.count(); ++piece) {
    picture.paste(tiles.pieces[piece], {gutter + piece % tiles.grid.columns * step.width,
                                        gutter + piece / tiles.grid.columns * step.height});
  }
  return picture;
}

}  // namespace evo::jigsaw
