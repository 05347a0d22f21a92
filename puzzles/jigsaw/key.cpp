// The key's file format, and the two measures of accuracy.
#include "puzzles/jigsaw/key.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "puzzles/common/errors.h"
#include "puzzles/common/json.h"

namespace evo::jigsaw {
namespace {

constexpr const char* key_format = "evopuzzle-jigsaw-key";
constexpr int key_version = 2;  // the first has no mirrored pieces, and is written where there are none

// A number for each way in which a piece may lie; the same for any two that count as alike.
using Looks = std::vector<std::array<int, 8>>;
constexpr Turning every_way{3, true};

int look_of(const Looks& looks, Placed placed, std::uint32_t moved_by = 0) {
  return looks[placed.piece][every_way.way(every_way.turned(pose_of(every_way, placed), moved_by))];
}

// Sorted. A seam is the same seam however the pair is turned, so it goes by the least of its descriptions.
std::vector<std::array<int, 3>> seams_of(const Arrangement& arrangement, const Looks& looks, Turning turning) {
  std::vector<std::array<int, 3>> seams;
  arrangement.for_each_seam([&](int axis, int cell, int next) {
    std::array<int, 3> least{sides};
    for (std::uint32_t way = 0; way < turning.ways(); ++way) {
      const std::uint32_t move = pose_of(every_way, placed_as(turning, way));
      const int side = turning.side_of(way, axis);
      const int one = look_of(looks, arrangement.cells[cell], move);
      const int other = look_of(looks, arrangement.cells[next], move);
      least = std::min(least, side < west ? std::array{side, one, other} : std::array{side - 2, other, one});
    }
    seams.push_back(least);
  });
  std::ranges::sort(seams);
  return seams;
}

Accuracy compare(const Arrangement& truth, const Arrangement& found, const Looks& looks, Turning turning) {
  const auto true_seams = seams_of(truth, looks, turning);
  std::vector<std::array<int, 3>> restored;
  std::ranges::set_intersection(true_seams, seams_of(found, looks, turning), std::back_inserter(restored));
  Accuracy accuracy{static_cast<double>(restored.size()) / std::max(static_cast<double>(true_seams.size()), 1.0)};
  for (std::uint32_t way = 0; way < turning.ways(); ++way) {
    const Arrangement turned = found.moved(turning, way);
    if (turned.grid != truth.grid) continue;
    double in_place = 0;
    for (int cell = 0; cell < truth.grid.cells(); ++cell) {
      const Placed one = truth.cells[cell];
      const Placed other = turned.cells[cell];
      if (one.piece == Placed::hole || other.piece == Placed::hole) continue;
      if (look_of(looks, one) == look_of(looks, other)) ++in_place;
    }
    accuracy.direct = std::max(accuracy.direct, in_place / static_cast<double>(looks.size()));
  }
  return accuracy;
}

}  // namespace

int Key::pieces() const {
  return static_cast<int>(std::ssize(truth.cells) - std::ranges::count(truth.cells, Placed{}));
}

bool Key::suits(Turning turning) const {
  return std::ranges::all_of(truth.cells, [&](Placed placed) {
    placed.piece = 0;
    return placed_as(turning, pose_of(turning, placed)) == placed;
  });
}

void describe(const Arrangement& arrangement, Size piece, Json& fields) {
  fields["rows"] = arrangement.grid.rows;
  fields["columns"] = arrangement.grid.columns;
  fields["piece"] = {piece.width, piece.height};
  Json order = Json::array();
  Json turns = Json::array();
  Json mirrored = Json::array();
  for (const Placed& placed : arrangement.cells) {
    order.push_back(placed.piece == Placed::hole ? Json() : Json(placed.piece));
    turns.push_back(placed.turns);
    mirrored.push_back(placed.mirrored);
  }
  fields["order"] = std::move(order);
  fields["turns"] = std::move(turns);
  fields["mirrored"] = std::move(mirrored);
}

Json key_to_json(const Key& key) {
  const bool mirrored = std::ranges::any_of(key.truth.cells, &Placed::mirrored);
  Json json{{"format", key_format}, {"version", mirrored ? key_version : 1}};
  describe(key.truth, key.piece, json);
  if (!mirrored) json.erase("mirrored");
  return json;
}

Key key_from_json(const Json& json) {
  if (!json.is_object() || json.value("format", Json()) != key_format) {
    throw InputError("not a jigsaw key; 'jigsaw shuffle --key' writes one");
  }
  const auto field = [&](const char* field_name) { return json.value(field_name, Json()); };
  const auto number = [&](const Json& value, const char* place, int least, int most = Grid::most_pieces) {
    if (!value.is_number_integer() || value < least || value > most) {
      throw InputError(fmt::format("'{}' needs a whole number from {} to {}", place, least, most));
    }
    return value.get<int>();
  };
  check_version(field("version"), key_version);
  const Json piece = field("piece");
  if (!piece.is_array() || piece.size() != 2) throw InputError("'piece' needs a width and a height");
  const Grid grid{number(field("columns"), "columns", 1), number(field("rows"), "rows", 1)};
  Key key{{grid, {}}, {number(piece[0], "piece", 1), number(piece[1], "piece", 1)}};
  const Json order = field("order");
  const Json turns = field("turns");
  if (!grid.fits() || !order.is_array() || std::ssize(order) != grid.cells()) {
    throw InputError(fmt::format("'order' needs an entry for each of {}x{} cells", grid.columns, grid.rows));
  }
  if (!turns.is_null() && (!turns.is_array() || turns.size() != order.size())) {
    throw InputError("'turns' needs as many entries as 'order'");
  }
  const Json mirrored = field("mirrored");
  if (!mirrored.is_null() && (!mirrored.is_array() || mirrored.size() != order.size() ||
                              !std::all_of(mirrored.begin(), mirrored.end(), std::mem_fn(&Json::is_boolean)))) {
    throw InputError("'mirrored' needs true or false for each entry of 'order'");
  }
  for (std::size_t cell = 0; cell < order.size(); ++cell) {
    const int quarters = turns.is_null() ? 0 : number(turns[cell], "turns", 0, 3);
    if (quarters % 2 != 0 && key.piece.width != key.piece.height)
      throw InputError("only squares take odd 'turns'");
    const bool flipped = !mirrored.is_null() && mirrored[cell];
    key.truth.cells.push_back(order[cell].is_null() ? Placed{}
                                                    : Placed{number(order[cell], "order", 0), quarters, flipped});
  }
  std::vector<bool> used(key.pieces());
  for (const Placed& placed : key.truth.cells) {
    if (placed.piece == Placed::hole) continue;
    if (placed.piece >= std::ssize(used) || used[placed.piece]) {
      throw InputError(fmt::format("'order' needs each of the pieces 0 to {} once", used.size() - 1));
    }
    used[placed.piece] = true;
  }
  return key;
}

Key read_key(const std::filesystem::path& path) { return read_json_file(path, key_from_json); }

Accuracy accuracy_by_index(const Key& key, const Arrangement& found, Turning turning) {
  Looks looks(key.pieces());
  for (int number = 0; auto& ways : looks) {
    for (int& look : ways) look = number++;
  }
  return compare(key.truth, found, looks, turning);
}

Accuracy accuracy(const Key& key, const Arrangement& found, Turning turning, const Tiles& tiles) {
  std::unordered_map<std::string, int> numbers;
  Looks looks(tiles.count());
  for (std::uint32_t pose = 0; pose < turning.pose(tiles.count()); ++pose) {
    const Placed placed = placed_as(turning, pose);
    looks[placed.piece][every_way.way(pose_of(every_way, placed))] =
        numbers.try_emplace(posed(tiles, placed).pixels, pose).first->second;
  }
  return compare(key.truth, found, looks, turning);
}

}  // namespace evo::jigsaw
