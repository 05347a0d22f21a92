// The hints file.
#include "puzzles/jigsaw/hints.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "puzzles/common/table.h"

namespace evo::jigsaw {
namespace {

std::optional<int> number_within(const std::string& field, int least, int most) {
  const std::optional<int> number = whole_number(field);
  return number >= least && number <= most ? number : std::nullopt;
}

// A table may give a `forbid` columns of its own, and needs no first column if it has only pins.
Columns hint_columns(const Header& header) {
  const auto is_value = [](const std::string& name) { return name == "forbid" || whole_number(name); };
  if (std::ranges::any_of(header.names(), is_value)) return {};
  Columns columns{header.find("hint action kind type command rule pin"),
                  header.find("tile piece file"),
                  header.find("row y"),
                  header.find("column col x"),
                  header.find("turns turn rotation"),
                  header.find("other neighbour neighbor"),
                  header.find("side direction")};
  const bool has_cells = columns[2] && columns[3];
  if (has_cells && !columns[1] && header.is_delimited()) throw InputError("this header has no column 'tile'");
  return columns[1] && (has_cells || columns[5]) ? columns : Columns();
}

class HintReader {
 public:
  HintReader(const Tiles& tiles, Turning turning) : tiles_(tiles), turning_(turning) {
    for (int piece = 0; const std::string& name : tiles.names) by_name_.emplace(name, piece++);
    for (int piece = 0; const std::string& name : tiles.names) by_name_.emplace(lower_case(name), piece++);
  }

  // By its file's name, or else by its number.
  [[nodiscard]] std::optional<int> find_tile(const std::string& field) const {
    for (const std::string& name : {field, lower_case(field)}) {
      if (const auto named = by_name_.find(name); named != by_name_.end()) return named->second;
    }
    return number_within(field, 0, tiles_.count() - 1);
  }

  void pin(const Fields& fields, std::size_t line) {
    if (fields.size() != 4 && fields.size() != 5) throw InputError("expected 'pin TILE ROW COLUMN [TURNS]'");
    if (fields.size() == 4 && turning_.bits != 0) throw InputError("with --rotate, a pin needs its TURNS too");
    const int piece = tile(fields[1]);
    const int row = number(fields[2], "row", 1, tiles_.grid.rows) - 1;
    const int column = number(fields[3], "column", 1, tiles_.grid.columns) - 1;
    const int turns = fields.size() == 5 ? number(fields[4], "number of turns", 0, 3) : 0;
    const std::uint32_t pose = turning_.pose(piece, turns);
    if (turning_.quarters(pose) != turns) {
      throw InputError(turning_.bits == 0 ? "a turned tile needs --rotate" : "only squares take odd turns");
    }
    const auto [by_cell, new_cell] = by_cell_.try_emplace(row * tiles_.grid.columns + column, Pinned{pose, line});
    if (!new_cell && by_cell->second.pose == pose) return;
    if (!new_cell) throw InputError(fmt::format("line {} has filled that cell already", by_cell->second.line));
    if (const auto [earlier, fresh] = line_of_piece_.try_emplace(piece, line); !fresh) {
      throw InputError(fmt::format("line {} has pinned that tile already", earlier->second));
    }
    hints_.pins.push_back({column, row, pose});
  }

  void forbid(const Fields& fields) {
    if (fields.size() != 3 && fields.size() != 4) throw InputError("expected 'forbid TILE TILE [SIDE]'");
    const int one = tile(fields[1]);
    const int other = tile(fields[2]);
    if (one == other) throw InputError("a seam needs two different tiles");
    const int own_side = fields.size() == 4 ? side_named(fields[3]) : sides;
    for (std::uint32_t first = turning_.pose(one); first < turning_.pose(one + 1); ++first) {
      for (std::uint32_t second = turning_.pose(other); second < turning_.pose(other + 1); ++second) {
        for (int side = 0; side < sides; ++side) {
          if (own_side != sides && side != turning_.side_of(first, own_side)) continue;
          hints_.forbidden.push_back(side < west ? seam_key(side, first, second)
                                                 : seam_key(side - 2, second, first));
        }
      }
    }
  }

  Hints finish() {
    std::ranges::sort(hints_.forbidden);
    for (const auto& [cell, pinned] : by_cell_) {
      for (const int axis : {east, south}) {
        if (axis == east && (cell + 1) % tiles_.grid.columns == 0) continue;
        const auto next = by_cell_.find(cell + (axis == east ? 1 : tiles_.grid.columns));
        if (next != by_cell_.end() &&
            std::ranges::binary_search(hints_.forbidden, seam_key(axis, pinned.pose, next->second.pose))) {
          throw InputError(
              fmt::format("the pins of lines {} and {} make a forbidden seam", pinned.line, next->second.line));
        }
      }
    }
    return std::move(hints_);
  }

 private:
  struct Pinned {
    std::uint32_t pose;
    std::size_t line;
  };

  [[nodiscard]] int tile(const std::string& field) const {
    if (const std::optional<int> found = find_tile(field)) return *found;
    throw InputError(fmt::format("'{}' is no tile: expected {}a number from 0 to {}", field,
                                 tiles_.names.empty() ? "" : "a file's name, or ", tiles_.count() - 1));
  }

  static int number(const std::string& field, const char* what, int least, int most) {
    if (const std::optional<int> value = number_within(field, least, most)) return *value;
    throw InputError(fmt::format("'{}' is not a {} from {} to {}", field, what, least, most));
  }

  static int side_named(const std::string& field) {
    constexpr std::array names{"right", "below", "left", "above", "east", "south", "west", "north"};
    const auto* const name = std::ranges::find(names, lower_case(field));
    if (name == names.end()) throw InputError(fmt::format("'{}' is not right, below, left or above", field));
    return static_cast<int>(name - names.begin()) % sides;
  }

  const Tiles& tiles_;
  Turning turning_;
  std::map<std::string, int> by_name_;
  Hints hints_;
  std::map<int, Pinned> by_cell_;
  std::map<int, std::size_t> line_of_piece_;
};

}  // namespace

Hints read_hints(const Text& text, const Tiles& tiles, Turning turning) {
  HintReader reader(tiles, turning);
  bool begun = false;
  std::size_t title = 0;
  const auto unknown = [&](std::size_t line) {
    return text.error(line, "expected 'pin' or 'forbid' at the start");
  };
  for_each_row(text, hint_columns, [&](const Row& row) {
    const std::size_t line = row.line.number;
    Fields fields = row.fields();
    if (row.line.is_blank()) return;
    if (row.named && fields[0].empty()) fields[0] = filled({fields[2], fields[3]}).empty() ? "forbid" : "pin";
    while (!fields.empty() && fields.back().empty()) fields.pop_back();  // a spreadsheet pads its short rows
    fields.erase(fields.begin(), std::ranges::find_if_not(fields, &std::string::empty));
    const std::string word = fields.empty() ? "" : lower_case(fields[0]);
    if (word == "pin" || word == "forbid") {
      in_context(text.place(line),
                 [&] { word == "pin" ? reader.pin(fields, line) : reader.forbid(filled(fields)); });
      begun = true;
    } else if (begun || row.named || (fields.size() > 2 && reader.find_tile(fields[1]))) {
      throw unknown(line);
    } else if (title == 0) {
      title = line;
    }
  });
  if (title != 0 && !begun) throw unknown(title);
  return in_context(text.name(), [&] { return reader.finish(); });
}

}  // namespace evo::jigsaw
