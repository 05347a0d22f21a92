// Saving a jigsaw, and distrusting what is loaded.
#include "puzzles/jigsaw/instance.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "puzzles/common/json.h"

namespace evo::jigsaw {
namespace {

constexpr int saved_version = 2;  // the first lacks the fields of later_fields(), and is written where it will do

void require(bool sound) {
  if (!sound) throw InputError("it is damaged: its parts do not fit together");
}

Tiles tiles_from(const Json& header, std::string_view pixels) {
  const auto size = [&](const char* field) { return Size{header.at(field).at(0), header.at(field).at(1)}; };
  Tiles tiles{{size("grid").width, size("grid").height}, {}, header.at("names")};
  const Size piece = size("piece");
  const Size margin = size("margin");
  const PixelFormat format{header.at("channels"), header.at("bits")};
  const int count = header.at("count");
  require(tiles.grid.columns > 0 && tiles.grid.rows > 0 && tiles.grid.fits());
  check_shape(tiles.grid, piece, "it is damaged");
  require(format.valid() && count >= 2 && count <= tiles.grid.cells() && margin.width >= 0 && margin.height >= 0 &&
          margin.width < piece.width && margin.height < piece.height &&
          (tiles.names.empty() || std::ssize(tiles.names) == count));
  const auto take = [&](Size part) {
    const std::size_t bytes = format.bytes() * part.width * part.height;
    require(bytes <= pixels.size());
    Picture picture{part, format, std::string(pixels.substr(0, bytes))};
    pixels.remove_prefix(bytes);
    return bytes == 0 ? Picture() : picture;
  };
  while (tiles.count() < count) tiles.pieces.push_back(take(piece));
  tiles.right_margin = take({margin.width, tiles.grid.rows * piece.height});
  tiles.bottom_margin = take({tiles.grid.columns * piece.width + margin.width, margin.height});
  require(pixels.empty());
  if (header.contains("whole")) tiles.whole = size("whole");
  const auto near = [](std::int64_t length, std::int64_t lines, int side) {
    return length > (lines - 1) * side && length <= lines * (side + 1);
  };
  require(tiles.whole == Size{} || (margin == Size{} && near(tiles.whole.width, tiles.grid.columns, piece.width) &&
                                    near(tiles.whole.height, tiles.grid.rows, piece.height)));
  return tiles;
}

Hints hints_from(const Json& header, const Tiles& tiles, Turning turning) {
  Hints hints{{}, header.at("forbidden")};
  require(std::ranges::is_sorted(hints.forbidden));
  std::set<std::uint32_t> cells, pieces;
  for (const Json& entry : header.at("pins")) {
    const Pin& pin = hints.pins.emplace_back(Pin{entry.at(0), entry.at(1), entry.at(2)});
    require(pin.column >= 0 && pin.column < tiles.grid.columns && pin.row >= 0 && pin.row < tiles.grid.rows &&
            pin.pose < turning.pose(tiles.count()) && pieces.insert(turning.piece(pin.pose)).second &&
            cells.insert(pin.row * tiles.grid.columns + pin.column).second);
  }
  return hints;
}

Json later_fields(const Instance& instance) {
  Json fields = Json::object();
  if (instance.tiles.whole != Size{}) fields["whole"] = {instance.tiles.whole.width, instance.tiles.whole.height};
  if (instance.mirror) fields["mirror"] = true;
  if (instance.margins_outside) fields["margins_outside"] = true;
  if (instance.trim != 0) fields["trim"] = instance.trim;
  if (instance.gap) fields["gap"] = *instance.gap;
  return fields;
}

}  // namespace

void check_poses(int pieces, Turning turning, const std::string& name) {
  if (turning.pose(pieces) <= Grid::most_poses) return;
  throw InputError(fmt::format("{}: {} pieces are past the limit of {} with --rotate or --mirror", name, pieces,
                               turning.piece(Grid::most_poses)));
}

std::string save_instance(const Instance& instance) {
  const Tiles& tiles = instance.tiles;
  const auto pair = [](int one, int other) { return Json::array({one, other}); };
  Json pins = Json::array();
  for (const Pin& pin : instance.hints.pins) pins.push_back({pin.column, pin.row, pin.pose});
  const Json later = later_fields(instance);
  Json header{{"version", later.empty() ? 1 : saved_version},
              {"grid", pair(tiles.grid.columns, tiles.grid.rows)},
              {"count", tiles.count()},
              {"piece", pair(tiles.piece_size().width, tiles.piece_size().height)},
              {"margin", pair(tiles.margin().width, tiles.margin().height)},
              {"channels", tiles.pieces.front().format.channels},
              {"bits", tiles.pieces.front().format.bits},
              {"names", tiles.names},
              {"rotate", instance.rotate},
              {"pins", pins},
              {"forbidden", instance.hints.forbidden},
              {"key", instance.key ? key_to_json(*instance.key) : Json()}};
  header.update(later);
  std::string saved = header.dump() + '\n';
  for (const Picture& piece : tiles.pieces) saved += piece.pixels;
  return saved + tiles.right_margin.pixels + tiles.bottom_margin.pixels;
}

Instance load_instance(std::string_view saved) {
  const std::size_t line = saved.find('\n');
  const auto read = [&](const Json& header) {
    check_version(header.at("version"), saved_version);
    require_whole_numbers(header);
    Instance instance{tiles_from(header, saved.substr(line + 1)), header.at("rotate")};
    instance.mirror = header.value("mirror", false);
    instance.margins_outside = header.value("margins_outside", false);
    instance.trim = header.value("trim", 0);
    if (header.contains("gap")) instance.gap = header["gap"].get<int>();
    require(instance.trim >= 0 && instance.trim <= instance.tiles.most_trim() && instance.gap.value_or(0) >= 0 &&
            instance.gap.value_or(0) <= Tiles::largest_side);
    check_poses(instance.tiles.grid.cells(), instance.turning(), "it is damaged");
    instance.hints = hints_from(header, instance.tiles, instance.turning());
    if (!header.at("key").is_null()) {
      instance.key = key_from_json(header["key"]);
      require(instance.key->pieces() == instance.tiles.count());
    }
    return instance;
  };
  return in_context("the saved jigsaw", [&] { return read_json(saved.substr(0, line), read); });
}

}  // namespace evo::jigsaw
