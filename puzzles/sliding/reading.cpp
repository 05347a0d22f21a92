// Cutting text into rows of tiles, and rows into boards.
#include "puzzles/sliding/reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "puzzles/sliding/rules.h"

namespace evo::sliding {
namespace {

struct TileRow {
  const Line* line;
  std::string label;  // a word before the tiles
  std::vector<int> tiles;
  bool after_heading;
};

using TileRows = std::span<const TileRow>;

// A spreadsheet may write 7 as 7.0.
std::optional<int> tile_in(std::string_view field) {
  if (field == "_" || field == "__" || field == "." || field == "-") return 0;
  const std::optional<double> number = parse<double>(field);
  if (!number || *number != std::floor(*number) || std::abs(*number) > 1e9) return std::nullopt;
  return static_cast<int>(*number);
}

bool is_whole_set(std::span<const int> tiles) { return tiles.size() <= most_cells && tile_faults(tiles).empty(); }
bool has_blank(const TileRow& row) { return std::ranges::count(row.tiles, 0) != 0; }

// The fields of each stretch between strokes. Brackets and bars are decoration, and "123456780" is nine tiles.
std::vector<std::vector<std::string>> stretches_of(const Line& line) {
  std::vector<std::vector<std::string>> stretches;
  std::string text = line.text;
  for (std::size_t at = 0; (at = text.find("],", at)) != std::string::npos;) text[at + 1] = '/';
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("[]()|").find(c) != std::string_view::npos; }, ' ');
  const bool has_words = std::ranges::any_of(lower_case(text), [](char c) { return c >= 'a' && c <= 'z'; });
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = has_words ? text.size() : std::min(text.find('/', start), text.size());
    const Line stretch{line.number, text.substr(start, end - start)};
    start = end + 1;
    if (stretch.is_blank()) continue;
    std::vector<std::string> fields = stretch.fields();
    const std::string first = fields.front();
    if (fields.size() == 1 && first.find_first_not_of("0123456789_.") == std::string::npos) {
      fields.clear();
      for (const char digit : first) fields.emplace_back(1, digit);
    }
    stretches.push_back(std::move(fields));
  }
  return stretches;
}

// A title, a header, or a rule between rows: no more than half of it is tiles.
bool is_heading(const std::vector<std::vector<std::string>>& stretches) {
  int balance = 0;
  for (const auto& fields : stretches) {
    for (const std::string& field : fields) balance += field.empty() ? 0 : (tile_in(field) ? 1 : -1);
  }
  return balance <= 0;
}

// An empty field is the blank in a text that writes it in no other way, and padding in any other.
std::vector<TileRow> rows_of_tiles(const Text& text) {
  constexpr int empty = std::numeric_limits<int>::min();
  std::vector<TileRow> rows;
  bool after_heading = false;
  for (const Line& line : text.lines()) {
    const auto stretches = stretches_of(line);
    if (stretches.empty() || line.text.find_first_not_of("+-=| ") == std::string::npos) continue;
    if (is_heading(stretches)) {
      after_heading = true;
      continue;
    }
    for (const auto& fields : stretches) {
      const bool starts_board = stretches.size() > 1 && &fields == &stretches.front();
      TileRow row{&line, "", {}, std::exchange(after_heading, false) || starts_board};
      for (const std::string& field : fields) {
        if (const std::optional<int> tile = field.empty() ? empty : tile_in(field)) {
          row.tiles.push_back(*tile);
        } else if (&field == &fields.front() && fields.size() > longest_side) {
          row.label = field;
        } else {
          throw text.error(line, fmt::format("'{}' is not a tile; the blank is 0, _ or .", field));
        }
      }
      rows.push_back(std::move(row));
    }
  }
  const bool padded = std::ranges::any_of(rows, has_blank);
  for (TileRow& row : rows) {
    if (padded) std::erase(row.tiles, empty);
    std::ranges::replace(row.tiles, empty, 0);
  }
  return rows;
}

std::vector<int> joined(TileRows rows) {
  std::vector<int> tiles;
  for (const TileRow& row : rows) tiles.insert(tiles.end(), row.tiles.begin(), row.tiles.end());
  return tiles;
}

class BoardReader {
 public:
  BoardReader(const Text& text, std::optional<Size> size) : text_(text), size_(size), rows_(rows_of_tiles(text)) {}

  std::vector<Entry> read() {
    for (TileRows rest = rows_; !rest.empty();) {
      rest = rest.subspan(is_whole_board(rest) ? read_line(rest.front()) : read_grid(rest));
    }
    if (entries_.empty()) throw InputError(text_.name() + " has no board");
    return std::move(entries_);
  }

 private:
  // A short row may be a small board or a grid's first row; but a grid has only one blank.
  [[nodiscard]] bool is_whole_board(TileRows rest) const {
    const auto count = std::ssize(rest.front().tiles);
    if (size_) return count > longest_side || count >= size_->width * size_->height;
    if (count > longest_side || rest.size() == 1) return true;
    return count >= 4 && has_blank(rest[0]) && has_blank(rest[1]);
  }

  std::size_t read_line(const TileRow& row) {
    std::span<const int> tiles = row.tiles;
    const Size size = size_ ? *size_ : square_for(row);
    const std::size_t cells = size.width * size.height;
    if (tiles.size() < cells || tiles.size() > cells + 2) {
      throw text_.error(*row.line,
                        fmt::format("{} tiles do not make a {}x{} board", tiles.size(), size.width, size.height));
    }
    Entry entry{text_.place(*row.line), row.label};
    if (tiles.size() == cells + 2 || (tiles.size() == cells + 1 && row.label.empty() && begins_with_id(row))) {
      entry.id = std::to_string(tiles.front());
      tiles = tiles.subspan(1);
    }
    if (tiles.size() > cells) entry.known_length = tiles.back();
    add(std::move(entry), size, tiles.first(cells));
    return 1;
  }

  // The ninth of some numbered 3x3 boards is also a whole set of ten, and is taken as those before it were.
  [[nodiscard]] Size square_for(const TileRow& row) const {
    const auto count = static_cast<int>(row.tiles.size());
    for (int side = shortest_side; side <= longest_side; ++side) {
      const int extra = count - side * side;
      const bool could_be_oblong = count % 2 == 0 && entries_.empty() && is_whole_set(row.tiles);
      if (extra == 0 || (extra > 0 && extra <= 2 && !could_be_oblong)) return {side, side};
    }
    throw text_.error(*row.line,
                      count > most_cells
                          ? fmt::format("{} tiles are more than a 6x6 board, the largest, has", count)
                          : fmt::format("{} tiles make no square; for another shape, give --size WxH", count));
  }

  // One number too many is an id or a length. Where this line fits both, the others decide.
  [[nodiscard]] bool begins_with_id(const TileRow& row) const {
    const auto evidence = [&](const TileRow& other) {
      const std::span<const int> tiles = other.tiles;
      if (tiles.size() != row.tiles.size()) return 0;
      return is_whole_set(tiles.subspan(1)) - is_whole_set(tiles.first(tiles.size() - 1));
    };
    if (const int own = evidence(row); own != 0) return own > 0;
    if (const auto other = std::ranges::find_if(rows_, evidence); other != rows_.end())
      return evidence(*other) > 0;
    if (!is_whole_set(std::span(row.tiles).subspan(1))) return true;
    throw text_.error(
        *row.line,
        fmt::format("{} is both first and last, and either could be a tile; remove the other", row.tiles.front()));
  }

  std::size_t read_grid(TileRows rest) {
    const TileRow& first = rest.front();
    const std::size_t width = size_ ? size_->width : first.tiles.size();
    std::size_t run = 1;
    while (run < rest.size() && run <= longest_side && !rest[run].after_heading) ++run;
    const std::size_t height = size_ ? size_->height : grid_height(rest.first(run));
    const TileRows grid = rest.first(std::min(height, run));
    for (const TileRow& row : grid) {
      if (row.tiles.size() == width) continue;
      throw text_.error(*row.line, fmt::format("this row has {} tiles, not {}", row.tiles.size(), width));
    }
    if (grid.size() < height) {
      throw text_.error(*first.line, fmt::format("this grid has {} of its {} rows", grid.size(), height));
    }
    Entry entry{text_.place(*first.line)};
    const Size size = in_context(entry.place, [&] { return checked_size(width, height); });
    add(std::move(entry), size, joined(grid));
    return height;
  }

  // Where several grids follow one another, the first ends when it has one of each tile.
  static std::size_t grid_height(TileRows run) {
    if (std::ranges::count_if(run, has_blank) <= 1 && run.size() <= longest_side) return run.size();
    for (std::size_t height = run.size(); height >= shortest_side; --height) {
      if (is_whole_set(joined(run.first(height)))) return height;
    }
    return std::min(run.size(), run.front().tiles.size());
  }

  void add(Entry entry, Size size, std::span<const int> tiles) {
    entry.board = {size.width, size.height, {tiles.begin(), tiles.end()}};
    entry.fault = tile_faults(tiles);
    entries_.push_back(std::move(entry));
  }

  const Text& text_;
  std::optional<Size> size_;
  std::vector<TileRow> rows_;
  std::vector<Entry> entries_;
};

}  // namespace

Size checked_size(std::int64_t width, std::int64_t height) {
  if (std::min(width, height) < shortest_side || std::max(width, height) > longest_side) {
    throw InputError(fmt::format("a board is from 2x2 to 6x6, not {}x{}", width, height));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

std::vector<Entry> read_boards(const Text& text, std::optional<Size> size) {
  return BoardReader(text, size).read();
}

Text file_or_tiles(const std::string& argument) {
  std::error_code unreadable;
  const auto digits = std::ranges::count_if(argument, [](char c) { return c >= '0' && c <= '9'; });
  const auto letters = std::ranges::count_if(lower_case(argument), [](char c) { return c >= 'a' && c <= 'z'; });
  if (digits < 3 || letters > 1 || std::filesystem::exists(argument, unreadable)) return Text::read(argument);
  return {"the tiles given", argument};
}

Board read_goal(const std::string& argument, Size size) {
  if (lower_case(argument) == "blank-last") return blank_last(size.width, size.height);
  if (lower_case(argument) == "blank-first") return blank_first(size.width, size.height);
  return in_context("--goal (blank-last, blank-first or tiles)", [&] {
    const std::vector<Entry> goals = read_boards(file_or_tiles(argument), size);
    if (goals.size() > 1) throw InputError(goals[1].place + ": there is more than one board");
    if (!goals.front().fault.empty()) throw InputError(goals.front().fault);
    return goals.front().board;
  });
}

}  // namespace evo::sliding
