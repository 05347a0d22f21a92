// `jigsaw shuffle` and `jigsaw solve`.
#include "host/commands/jigsaw.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "host/commands/search_options.h"
#include "host/commands/values.h"
#include "host/run/console.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/files.h"
#include "puzzles/jigsaw/puzzle.h"
#include "puzzles/pictures/picture_files.h"

namespace evo {
namespace {

using namespace jigsaw;

ValueReader into_size(std::optional<Size>& size) {
  return [&size](const std::string& text) {
    const Extent extent = read_extent(text, Tiles::largest_side);
    size = {static_cast<int>(extent.width), static_cast<int>(extent.height)};
  };
}

// The pixels at the right and at the bottom that make no whole piece.
Size margin_of(Size picture, Size piece) { return {picture.width % piece.width, picture.height % piece.height}; }

struct ShuffleOptions {
  std::filesystem::path photo;
  std::filesystem::path output;
  std::filesystem::path key;
  std::optional<Size> piece;
  std::uint64_t seed = std::random_device()();
};

ExitStatus shuffle_photo(const ShuffleOptions& options) {
  check_picture_format(options.output);
  check_writable(options.output);
  if (!options.key.empty()) check_writable(options.key);
  if (options.key == options.output) throw InputError(options.key.string() + ": the key needs a file of its own");

  const Picture photo = read_picture(options.photo);
  const Size piece = options.piece.value();
  const auto [tiles, key] = shuffle(cut(photo, piece, input_name(options.photo)), options.seed);
  if (const Size margin = margin_of(photo.size, piece); margin != Size{}) {
    tell(fmt::format("{}: left out {} pixels at the right and {} at the bottom, which make no whole piece",
                     input_name(options.photo), margin.width, margin.height));
  }
  const std::string puzzle =
      encode_picture(assemble(tiles, input_order(tiles.grid.pieces())), options.output.extension().string());
  if (!options.key.empty()) write_file(options.key, key_to_json(key).dump() + '\n');
  write_file(options.output, puzzle);
  tell(fmt::format("{}: {}x{} pieces of {}x{} pixels, shuffled with seed {}", options.output.string(),
                   tiles.grid.columns, tiles.grid.rows, piece.width, piece.height, options.seed));
  return ExitStatus::done;
}

void add_shuffle(Command& group) {
  Command& command = group.subcommand("shuffle", "Cut a picture into pieces, and shuffle them");
  auto& options = command.keep<ShuffleOptions>();
  command.example("jigsaw shuffle photo.jpg -o puzzle.png --piece 28 --key key.json");
  command.positional("PHOTO", "The picture to cut up", into(options.photo));
  command.option({"-o,--output", "PUZZLE", "The shuffled picture", into(options.output), true});
  command.option({"--piece", "N|WxH", "The size of a piece, in pixels", into_size(options.piece), true});
  command.option({"--key", "KEY.json", "Write the answer here, to score a solution by", into(options.key)});
  command.option({"--seed", "N", "The seed; drawn at random by default",
                  [&](const std::string& text) { options.seed = read_count(text, 0, never); }});
  command.action([&] { return shuffle_photo(options); });
}

struct PuzzleOptions {
  std::optional<Size> piece;
  std::optional<Size> grid;
  std::filesystem::path key;
};

Size piece_size(const PuzzleOptions& options, const std::optional<Key>& key, Size picture,
                const std::string& name) {
  if (options.piece) return *options.piece;
  if (options.grid) return {picture.width / options.grid->width, picture.height / options.grid->height};
  if (key) return key->piece;
  throw InputError(name + ": give the size of its pieces with --piece, or their number with --grid");
}

std::unique_ptr<Puzzle> read_puzzle(const std::filesystem::path& path, const PuzzleOptions& options) {
  const std::string name = input_name(path);
  std::optional<Key> key;
  if (!options.key.empty()) key = read_key(options.key);
  const Picture picture = read_picture(path);
  const Size piece = piece_size(options, key, picture.size, name);
  Tiles tiles = cut(picture, piece, name);
  const std::string found =
      fmt::format("{}: its {}x{} pixels make {}x{} pieces of {}x{}", name, picture.size.width, picture.size.height,
                  tiles.grid.columns, tiles.grid.rows, piece.width, piece.height);
  if (const Size margin = margin_of(picture.size, piece); margin != Size{}) {
    throw InputError(fmt::format("{}, with {} left over at the right and {} at the bottom; check --piece", found,
                                 margin.width, margin.height));
  }
  if (options.grid && *options.grid != Size{tiles.grid.columns, tiles.grid.rows}) {
    throw InputError(fmt::format("{}, but --grid is {}x{}", found, options.grid->width, options.grid->height));
  }
  if (key && (key->grid != tiles.grid || key->piece != piece)) {
    throw InputError(fmt::format("{}, but {} is the key to {}x{} pieces of {}x{}", found, input_name(options.key),
                                 key->grid.columns, key->grid.rows, key->piece.width, key->piece.height));
  }
  return make_puzzle(std::move(tiles), std::move(key));
}

void add_solve(Command& group) {
  Command& command = group.subcommand("solve", "Put a shuffled picture together again");
  auto& puzzle = command.keep<PuzzleOptions>();
  command.example("jigsaw solve puzzle.png -o solved.png --piece 28");
  command.option({"--piece", "N|WxH", "The size of a piece, in pixels", into_size(puzzle.piece)});
  command.option({"--grid", "WxH", "Or else the number of columns and rows", into_size(puzzle.grid)});
  command.option({"--key", "KEY.json", "Report the accuracy against this key from 'shuffle'", into(puzzle.key)});
  RunOptions& options = add_search_options(command, kind());
  command.heading("Options");
  command.positional("PUZZLE", "The shuffled picture", into(options.input));
  command.option({"-o,--output", "PICTURE", "Where the solved picture goes", into(options.output)});
  command.action([&] { return solve(*read_puzzle(options.input, puzzle), options); });
}

}  // namespace

void add_jigsaw_commands(Command& program) {
  Command& group = program.subcommand("jigsaw", "Picture jigsaws of rectangular pieces");
  add_solve(group);
  add_shuffle(group);
}

}  // namespace evo
