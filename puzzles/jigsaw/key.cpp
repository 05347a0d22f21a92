// The key's file format, and the two measures of accuracy.
#include "puzzles/jigsaw/key.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "kernels/device/random.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/json.h"

namespace evo::jigsaw {
namespace {

constexpr const char* key_format = "evopuzzle-jigsaw-key";
constexpr int key_version = 1;

// A number for each way in which a piece may lie; the same for any two that count as alike.
using Looks = std::vector<std::array<int, 4>>;

// Sorted. A seam is the same seam however the pair is turned, so it goes by the least of its descriptions.
std::vector<std::array<int, 3>> seams_of(const Arrangement& arrangement, const Looks& looks, Turning turning) {
  std::vector<std::array<int, 3>> seams;
  arrangement.for_each_seam([&](int axis, int cell, int next) {
    std::array<int, 3> least{sides};
    for (std::uint32_t steps = 0; steps < turning.ways(); ++steps) {
      const int quarters = turning.quarters(steps);
      const auto look = [&](Placed placed) { return looks[placed.piece][(placed.turns + quarters) % 4]; };
      const int side = (axis + quarters) % sides;
      const int one = look(arrangement.cells[cell]);
      const int other = look(arrangement.cells[next]);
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
  for (std::uint32_t steps = 0; steps < turning.ways(); ++steps) {
    const Arrangement turned = found.turned(turning.quarters(steps));
    if (turned.grid != truth.grid) continue;
    double in_place = 0;
    for (int cell = 0; cell < truth.grid.cells(); ++cell) {
      const Placed one = truth.cells[cell];
      const Placed other = turned.cells[cell];
      if (one.piece == Placed::hole || other.piece == Placed::hole) continue;
      if (looks[one.piece][one.turns] == looks[other.piece][other.turns]) ++in_place;
    }
    accuracy.direct = std::max(accuracy.direct, in_place / static_cast<double>(looks.size()));
  }
  return accuracy;
}

}  // namespace

int Key::pieces() const {
  return static_cast<int>(std::ssize(truth.cells) - std::ranges::count(truth.cells, Placed{}));
}

bool Key::has_turns() const { return std::ranges::any_of(truth.cells, &Placed::turns); }

Shuffled shuffle(const Tiles& picture, std::uint64_t seed, bool rotate) {
  constexpr std::uint8_t shuffling = 1;  // apart from the streams of a search with the same seed
  Random random({.seed = seed, .purpose = shuffling});
  Shuffled puzzle{{picture.grid, picture.pieces}, {as_given(picture), picture.piece_size()}};
  evo::shuffle(puzzle.key.truth.cells.data(), picture.count(), random);
  const Turning turning = picture.turning(rotate);
  for (int cell = 0; cell < picture.count(); ++cell) {
    Placed& placed = puzzle.key.truth.cells[cell];
    placed.turns = turning.quarters(random.word());
    puzzle.tiles.pieces[placed.piece] = picture.pieces[cell].turned(4 - placed.turns);
  }
  return puzzle;
}

void describe(const Arrangement& arrangement, Size piece, Json& fields) {
  fields["rows"] = arrangement.grid.rows;
  fields["columns"] = arrangement.grid.columns;
  fields["piece"] = {piece.width, piece.height};
  Json order = Json::array();
  Json turns = Json::array();
  for (const Placed& placed : arrangement.cells) {
    order.push_back(placed.piece == Placed::hole ? Json() : Json(placed.piece));
    turns.push_back(placed.turns);
  }
  fields["order"] = std::move(order);
  fields["turns"] = std::move(turns);
}

Json key_to_json(const Key& key) {
  Json json{{"format", key_format}, {"version", key_version}};
  describe(key.truth, key.piece, json);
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
  for (std::size_t cell = 0; cell < order.size(); ++cell) {
    const int quarters = turns.is_null() ? 0 : number(turns[cell], "turns", 0, 3);
    if (quarters % 2 != 0 && key.piece.width != key.piece.height)
      throw InputError("only squares take odd 'turns'");
    key.truth.cells.push_back(order[cell].is_null() ? Placed{}
                                                    : Placed{number(order[cell], "order", 0), quarters});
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
    Picture posed = tiles.pieces[turning.piece(pose)].turned(turning.quarters(pose));
    looks[turning.piece(pose)][turning.quarters(pose)] =
        numbers.try_emplace(std::move(posed.pixels), pose).first->second;
  }
  return compare(key.truth, found, looks, turning);
}

}  // namespace evo::jigsaw
