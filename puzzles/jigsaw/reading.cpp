// Settling the pieces and the grid, and checking that the user's files agree.
#include "puzzles/jigsaw/reading.h"

#include <fmt/format.h>

#include <algorithm>

#include "puzzles/common/files.h"
#include "puzzles/common/wording.h"
#include "puzzles/jigsaw/bag.h"
#include "puzzles/jigsaw/damage.h"
#include "puzzles/jigsaw/folder.h"
#include "puzzles/jigsaw/grid_size.h"
#include "puzzles/jigsaw/paper.h"
#include "puzzles/jigsaw/piece_size.h"
#include "puzzles/jigsaw/reference.h"
#include "puzzles/jigsaw/screenshot.h"
#include "puzzles/pictures/picture_files.h"

namespace evo::jigsaw {
namespace {

namespace fs = std::filesystem;

std::string by(Size size) { return fmt::format("{}x{}", size.width, size.height); }
std::string by(Grid grid) { return by(Size{grid.columns, grid.rows}); }

class Reader {
 public:
  Reader(const fs::path& path, const Source& source, int threads, const Warn& warn)
      : path_(path), name_(input_name(path)), source_(source), threads_(threads), warn_(warn) {}

  Instance instance() {
    if (!source_.key.empty()) key_ = read_key(source_.key);
    std::optional<Text> hints;
    if (!source_.hints.empty()) hints = Text::read(source_.hints, text_with_file_names);
    if (!source_.reference.empty()) reference_ = read_picture(source_.reference);
    Instance instance = read_tiles();
    if (loose_) settle_grid(instance);
    check_poses(instance.tiles.grid.cells(), instance.turning(), name_);
    instance.key = key_;
    if (key_) check_key(instance, *key_);
    if (hints) {
      instance.hints = read_hints(*hints, instance.tiles, instance.turning());
      if (instance.hints.pins.empty() && instance.hints.forbidden.empty())
        warn_(hints->name() + ": it holds no hints");
    }
    for (const int axis : {east, south}) {
      for (const int piece : last_[axis]) instance.hints.forbidden.push_back(seam_key(axis, piece, any_pose));
    }
    std::ranges::sort(instance.hints.forbidden);
    if (reference_) place_by(*reference_, instance);
    return instance;
  }

  std::vector<Instance> bag(int pictures) {
    const Instance all = read_tiles();
    const std::vector<Heap> heaps = separate(matches_of(all), pictures);
    if (std::ssize(heaps) < pictures) warn("its tiles make only {} of the {} pictures", heaps.size(), pictures);
    std::vector<Instance> instances;
    for (const Heap& heap : heaps) {
      Instance& instance = instances.emplace_back(
          Instance{.tiles = {}, .rotate = all.rotate, .mirror = all.mirror, .trim = all.trim, .gap = all.gap});
      Tiles& tiles = instance.tiles;
      for (const int piece : heap.pieces) {
        tiles.pieces.push_back(all.tiles.pieces[piece]);
        tiles.names.push_back(all.tiles.names.empty() ? std::to_string(piece) : all.tiles.names[piece]);
      }
      name_ = fmt::format("{}, picture {}", input_name(path_), instances.size());
      take_grid(tiles, grid_for(instance, heap.patch));
      check_poses(tiles.grid.cells(), instance.turning(), name_);
      instance.margins_outside = paper_of(tiles).has_value();
    }
    return instances;
  }

 private:
  template <class... Arguments>
  [[nodiscard]] std::string said(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
    return name_ + ": " + fmt::format(format, std::forward<Arguments>(arguments)...);
  }

  template <class... Arguments>
  void warn(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
    warn_(said(format, std::forward<Arguments>(arguments)...));
  }

  // Loose tiles come with a provisional grid.
  Instance read_tiles() {
    const bool turned = source_.rotate || source_.mirror;
    Instance instance{.tiles = {}, .rotate = source_.rotate, .mirror = source_.mirror, .gap = source_.gap};
    Tiles& tiles = instance.tiles;
    if (const std::vector<Picture>& given = source_.in_memory; !given.empty()) {
      tiles = given.size() == 1 ? from_picture(given.front()) : from_folder({{{}, given}, {}, {}});
    } else if (std::error_code ignored; fs::is_directory(path_, ignored)) {
      tiles = from_folder(read_folder(path_, turned));
    } else {
      const std::string bytes = read_file(path_);
      const std::optional<Archive> archive = unpack(bytes, name_, most_files);
      tiles =
          archive ? from_folder(read_folder(*archive, name_, turned)) : from_picture(decode_picture(bytes, name_));
    }
    check_poses(tiles.count(), instance.turning(), name_);
    if (source_.trim > tiles.most_trim())
      throw InputError(said("--trim {} leaves nothing of pieces of {}", *source_.trim, by(tiles.piece_size())));
    instance.trim = source_.trim ? *source_.trim : find_trim(tiles, instance.turning());
    if (!source_.trim && instance.trim != 0)
      warn("ignoring {} on every side of a tile; --trim gives another", counted(instance.trim, "pixel"));
    instance.margins_outside = paper_of(tiles).has_value();
    return instance;
  }

  Tiles from_picture(const Picture& picture) const {
    std::optional<Size> piece = source_.piece;
    if (!piece && !source_.grid && key_) piece = key_->piece;
    const auto as_told = [&](const std::optional<Lattice>& lattice) {
      return lattice && piece.value_or(lattice->piece) == lattice->piece &&
             (!source_.grid || *source_.grid == Size{lattice->grid().columns, lattice->grid().rows});
    };
    std::optional<Lattice> lattice = find_gutters(picture);
    std::optional<FoundSize> found;
    if (!as_told(lattice)) {
      if (piece || source_.grid) {
        found = {piece
                     ? *piece
                     : Size{picture.size.width / source_.grid->width, picture.size.height / source_.grid->height},
                 true};
      } else {
        found = find_piece_size(picture);
      }
      const bool told = piece || source_.grid;
      const bool divides = found && found->piece.width > 0 && found->piece.height > 0 &&
                           picture.size.width % found->piece.width == 0 &&
                           picture.size.height % found->piece.height == 0;
      lattice = told && divides ? std::nullopt : find_frame_or_resizing(picture);
    }
    if (!as_told(lattice)) return cut_evenly(picture, found);
    warn("it has {}; taking {} pieces of {} pixels", lattice->found, by(lattice->grid()), by(lattice->piece));
    return cut(picture, *lattice, name_);
  }

  [[nodiscard]] Tiles cut_evenly(const Picture& picture, const std::optional<FoundSize>& size) const {
    if (!size) {
      throw InputError(said(
          "it shows no regular seams; give the size of its pieces with --piece, or their number with --grid"));
    }
    if (!size->sure)
      warn("unsure of the size of its pieces; trying {}, and --piece gives another", by(size->piece));
    Tiles tiles = cut(picture, size->piece, name_);
    const std::string found =
        said("its {} pixels make {} pieces of {}", by(picture.size), by(tiles.grid), by(tiles.piece_size()));
    if (source_.grid && *source_.grid != Size{tiles.grid.columns, tiles.grid.rows}) {
      throw InputError(fmt::format("{}, but --grid is {}", found, by(*source_.grid)));
    }
    if (tiles.margin() != Size{}) {
      warn_(fmt::format("{}; the {} left over at the right and {} at the bottom stay as they are", found,
                        tiles.margin().width, tiles.margin().height));
    }
    return tiles;
  }

  Tiles from_folder(Folder folder) {
    Tiles& tiles = folder.tiles;
    check_outputs(folder.files, source_.outputs);
    for (const std::string& line : folder.skipped) warn_("skipped " + line);
    const Size piece = tiles.piece_size();
    if (source_.piece && *source_.piece != piece)
      throw InputError(said("its tiles have {} pixels, but --piece is {}", by(piece), by(*source_.piece)));
    if (tiles.count() > Grid::most_pieces)
      throw InputError(said("{} tiles are past the limit of {}", tiles.count(), Grid::most_pieces));
    check_shape({2, 1}, piece, name_);
    last_ = std::move(folder.last);
    loose_ = tiles.whole == Size{} && !source_.grid;
    if (source_.grid && tiles.whole != Size{} && *source_.grid != Size{tiles.grid.columns, tiles.grid.rows})
      throw InputError(
          said("with its smaller tiles it makes {}, but --grid is {}", by(tiles.grid), by(*source_.grid)));
    if (source_.grid) take_grid(tiles, {source_.grid->width, source_.grid->height});
    if (loose_) tiles.grid = provisional_grid(tiles);
    return std::move(tiles);
  }

  [[nodiscard]] Matches matches_of(const Instance& instance) const {
    return {instance.tiles.trimmed(instance.trim), instance.turning(), instance.gap_when_trimmed(), threads_};
  }

  [[nodiscard]] Grid grid_for(const Instance& instance, const std::vector<Point>& patch) const {
    const auto [grid, rival] = find_grid(instance.tiles, instance.turning(), patch);
    if (rival) warn("unsure of the grid; trying {}, but it may be --grid {}", by(grid), by(*rival));
    return grid;
  }

  void settle_grid(Instance& instance) const {
    take_grid(instance.tiles, reference_ ? grid_like(instance.tiles, reference_->size)
                                         : grid_for(instance, find_patches(matches_of(instance)).front().spots));
    instance.trim = std::min(instance.trim, instance.tiles.most_trim());
  }

  void take_grid(Tiles& tiles, Grid grid) const {
    check_shape(grid, tiles.piece_size(), name_);
    tiles.grid = grid;
    const int holes = grid.cells() - tiles.count();
    if (holes < 0 || holes > tiles.count())
      throw InputError(
          said("its {} tiles are too {} for --grid {}", tiles.count(), holes < 0 ? "many" : "few", by(grid)));
    if (holes > 0) warn("its {} tiles leave {} of {} cells empty", tiles.count(), holes, by(grid));
  }

  void check_key(const Instance& instance, const Key& key) const {
    const Tiles& tiles = instance.tiles;
    const std::string key_name = input_name(source_.key);
    if (key.pieces() != tiles.count() || key.piece != tiles.piece_size()) {
      throw InputError(fmt::format("{} has {} pieces of {}, but {} is the key to {} of {}", name_, tiles.count(),
                                   by(tiles.piece_size()), key_name, key.pieces(), by(key.piece)));
    }
    if (key.suits(instance.turning())) return;
    const bool mirrored = !instance.mirror && std::ranges::any_of(key.truth.cells, &Placed::mirrored);
    throw InputError(key_name + (mirrored ? ": its pieces are mirrored; add --mirror"
                                          : ": its pieces are turned; add --rotate"));
  }

  void place_by(const Picture& reference, Instance& instance) const {
    std::vector<Pin>& pins = instance.hints.pins;
    const std::size_t before = pins.size();
    pins = pins_from(reference, instance.tiles, instance.turning(), pins);
    if (pins.size() == before && std::ssize(pins) < instance.tiles.count()) {
      warn("{} is too unlike it to place any tile; going by the seams alone", input_name(source_.reference));
    }
  }

  const fs::path& path_;
  std::string name_;
  const Source& source_;
  int threads_;
  const Warn& warn_;
  std::optional<Key> key_;
  std::optional<Picture> reference_;
  bool loose_ = false;  // whether the grid is still to be found
  std::array<std::vector<int>, 2> last_;
};

}  // namespace

Instance read_instance(const fs::path& path, const Source& source, int threads, const Warn& warn) {
  return Reader(path, source, threads, warn).instance();
}

std::vector<Instance> read_bag(const fs::path& path, int pictures, const Source& source, int threads,
                               const Warn& warn) {
  return Reader(path, source, threads, warn).bag(pictures);
}

}  // namespace evo::jigsaw
