// The key's file format, and the two measures of accuracy.
#include "puzzles/jigsaw/key.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "puzzles/common/errors.h"
#include "puzzles/common/files.h"

namespace evo::jigsaw {
namespace {

constexpr const char* format_name = "evopuzzle-jigsaw-key";
constexpr int format_version = 1;
constexpr std::size_t largest_file = 4 << 20;

// Each seam as its axis and two pieces, sorted.
std::vector<std::array<int, 3>> seams_of(Grid grid, std::span<const Piece> order) {
  std::vector<std::array<int, 3>> seams;
  for (int cell = 0; cell < grid.pieces(); ++cell) {
    if ((cell + 1) % grid.columns != 0) seams.push_back({east, order[cell], order[cell + 1]});
    if (cell + grid.columns < grid.pieces()) seams.push_back({south, order[cell], order[cell + grid.columns]});
  }
  std::ranges::sort(seams);
  return seams;
}

Accuracy compare(Grid grid, std::span<const Piece> truth, std::span<const Piece> order) {
  const auto true_seams = seams_of(grid, truth);
  std::vector<std::array<int, 3>> restored;
  std::ranges::set_intersection(true_seams, seams_of(grid, order), std::back_inserter(restored));
  double in_place = 0;
  for (int cell = 0; cell < grid.pieces(); ++cell) in_place += truth[cell] == order[cell] ? 1 : 0;
  return {static_cast<double>(restored.size()) / static_cast<double>(true_seams.size()), in_place / grid.pieces()};
}

}  // namespace

Shuffled shuffle(Tiles picture, std::uint64_t seed) {
  const int count = picture.grid.pieces();
  Shuffled puzzle{{picture.grid, std::vector<Picture>(count)},
                  {picture.grid, picture.piece_size(), random_order(count, seed)}};
  for (int cell = 0; cell < count; ++cell)
    puzzle.tiles.pieces[puzzle.key.order[cell]] = std::move(picture.pieces[cell]);
  return puzzle;
}

Json key_to_json(const Key& key) {
  return {{"format", format_name},
          {"version", format_version},
          {"rows", key.grid.rows},
          {"columns", key.grid.columns},
          {"piece", {key.piece.width, key.piece.height}},
          {"order", key.order}};
}

Key key_from_json(const Json& json, const std::string& name) {
  const auto refuse = [&](const std::string& cause) { return InputError(fmt::format("{}: {}", name, cause)); };
  if (!json.is_object() || json.value("format", Json()) != format_name) {
    throw refuse("not a jigsaw key; 'jigsaw shuffle --key' writes one");
  }
  const auto field = [&](const char* field_name) { return json.value(field_name, Json()); };
  const auto number = [&](const Json& value, const char* place, int least) {
    if (!value.is_number_integer() || value < least || value > Grid::most_pieces) {
      throw refuse(fmt::format("'{}' needs a whole number from {} to {}", place, least, Grid::most_pieces));
    }
    return value.get<int>();
  };
  if (const int version = number(field("version"), "version", 1); version > format_version) {
    throw refuse(fmt::format("the key has format version {}, and this evopuzzle reads up to {}; use a newer one",
                             version, format_version));
  }
  const Json piece = field("piece");
  if (!piece.is_array() || piece.size() != 2) throw refuse("'piece' needs a width and a height");
  Key key{{number(field("columns"), "columns", 1), number(field("rows"), "rows", 1)},
          {number(piece[0], "piece", 1), number(piece[1], "piece", 1)},
          {}};
  for (const Json& entry : field("order")) key.order.push_back(number(entry, "order", 0));
  if (!key.grid.fits() || !is_order(key.order, key.grid.pieces())) {
    throw refuse(fmt::format("'order' needs each of the pieces 0 to {} once", key.grid.pieces() - 1));
  }
  return key;
}

Key read_key(const std::filesystem::path& path) {
  try {
    return key_from_json(Json::parse(read_file(path, largest_file), nullptr, true, true), input_name(path));
  } catch (const Json::parse_error& error) {
    throw InputError(
        fmt::format("{}: not a jigsaw key: the JSON is broken at byte {}", input_name(path), error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError(input_name(path) + ": not a jigsaw key: a number in it is too large");
  }
}

Accuracy accuracy_by_index(const Key& key, std::span<const Piece> order) {
  return compare(key.grid, key.order, order);
}

Accuracy accuracy(const Key& key, std::span<const Piece> order, const Tiles& tiles) {
  std::unordered_map<std::string_view, Piece> first_with_pixels;
  const auto by_looks = [&](std::span<const Piece> pieces) {
    Order looks;
    for (const Piece piece : pieces) {
      looks.push_back(first_with_pixels.try_emplace(tiles.pieces[piece].pixels, piece).first->second);
    }
    return looks;
  };
  const Order truth = by_looks(key.order);
  return compare(key.grid, truth, by_looks(order));
}

}  // namespace evo::jigsaw
