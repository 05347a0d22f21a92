// Telling a list's pieces from its titles, headers, comments and ids.
#include "puzzles/eternity/piece_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "puzzles/eternity/board_files.h"

namespace evo::eternity {
namespace {

constexpr std::size_t most_pieces = std::size_t{Instance::largest_side} * Instance::largest_side;

struct Row {
  const Line* line;
  std::vector<std::string> fields;
};

bool is_comment(const Row& row) {
  const std::string first = lower_case(row.fields.front());
  return first == "c" || first.starts_with("//") || first.starts_with('%') || first.starts_with("```");
}

// A row with one mistyped number is still a row, to be reported, and not a title to pass over.
bool is_title(const Row& row) {
  const auto numbers =
      std::ranges::count_if(row.fields, [](const std::string& field) { return whole_number(field).has_value(); });
  const auto words = std::ssize(row.fields) - numbers - std::ranges::count(row.fields, "");
  return words > 1 || (words == 1 && numbers < sides - 1);
}

// Under a header that names the sides, a row's other columns may be anything. Its id goes first.
void keep_named_columns(const std::vector<std::string>& header, Row& row) {
  if (row.fields.size() != header.size()) return;
  std::vector<std::string> kept;
  std::optional<std::size_t> id;
  for (std::size_t column = 0; column < header.size(); ++column) {
    const std::string name = lower_case(header[column]);
    if (side_letter(name)) {
      kept.push_back(row.fields[column]);
    } else if (name == "id" || name == "piece" || name == "number" ||
               (column == 0 && whole_number(row.fields[0]))) {
      id = column;
    }
  }
  if (id) kept.insert(kept.begin(), row.fields[*id]);
  row.fields = kept;
}

// The rows of numbers, less a spreadsheet's empty columns. A title that names the four sides gives their order.
std::vector<Row> rows_of(const Text& text, Listing& listing) {
  std::vector<Row> rows;
  std::vector<std::string> header;
  std::size_t first_column = std::string::npos;
  std::size_t end_column = 0;
  for (const Line& line : text.lines()) {
    Row row{&line, line.fields()};
    if (line.is_blank() || is_comment(row)) continue;
    if (rows.size() <= 1 && is_title(row)) {
      if (const std::optional<std::string> order = side_order_of(row.fields)) {
        listing.side_order = *order;
        header = row.fields;
      }
      continue;
    }
    keep_named_columns(header, row);
    if (rows.size() > most_pieces) {
      throw text.error(line, fmt::format("there are more than {0} pieces, and the largest board is {1}x{1}",
                                         most_pieces, Instance::largest_side));
    }
    for (std::size_t column = 0; column < row.fields.size(); ++column) {
      if (row.fields[column].empty()) continue;
      first_column = std::min(first_column, column);
      end_column = std::max(end_column, column + 1);
    }
    rows.push_back(std::move(row));
  }
  if (rows.empty()) throw InputError(text.name() + " has no pieces: no line has four colours, as numbers");
  for (Row& row : rows) {
    row.fields.resize(std::min(row.fields.size(), end_column));
    row.fields.erase(row.fields.begin(), row.fields.begin() + std::min(first_column, row.fields.size()));
  }
  return rows;
}

// Four, or five with an id.
std::size_t usual_width(const std::vector<Row>& rows) {
  const auto with = [&](std::size_t width) {
    return std::ranges::count_if(rows, [&](const Row& row) { return row.fields.size() == width; });
  };
  return with(sides + 1) > with(sides) ? sides + 1 : sides;
}

// The size that a first row gives, if it is a header: `rows columns`, perhaps with counts of colours after them,
// or a square's side alone.
std::optional<Size> header_size(Row row) {
  while (!row.fields.empty() && row.fields.back().empty()) row.fields.pop_back();
  if (row.fields.empty()) return std::nullopt;
  const int rows = whole_number(row.fields[0]).value_or(0);
  const int columns = row.fields.size() > 1 ? whole_number(row.fields[1]).value_or(0) : rows;
  if (!is_board_size({columns, rows})) return std::nullopt;
  return Size{columns, rows};
}

std::vector<ListedPiece> pieces_in(const Text& text, std::span<const Row> rows, std::size_t width) {
  std::vector<ListedPiece> pieces;
  for (const Row& row : rows) {
    if (row.fields.size() != width) {
      throw text.error(*row.line, fmt::format("expected {}four colours, but found {} fields",
                                              width > sides ? "a piece's number and " : "", row.fields.size()));
    }
    const auto number = [&](std::size_t column, std::string_view what) {
      const std::optional<int> value = whole_number(row.fields[column]);
      if (!value) throw text.error(*row.line, fmt::format("'{}' is not a {}'s number", row.fields[column], what));
      return *value;
    };
    ListedPiece piece{text.place(*row.line),
                      width > sides ? number(0, "piece") : static_cast<int>(pieces.size()) + 1};
    for (int side = 0; side < sides; ++side) {
      const std::size_t column = width - sides + side;
      piece.labels[side] = row.fields[column].empty() ? 0 : number(column, "colour");
    }
    pieces.push_back(piece);
  }
  return pieces;
}

}  // namespace

Listing Overrides::applied_to(Listing listing) const {
  if (size) {
    listing.size = size;
    listing.size_from = "--size";
  }
  if (!side_order.empty()) listing.side_order = side_order;
  if (rim_label) listing.rim_label = rim_label;
  return listing;
}

PieceSet read_piece_list(const Text& text, const Overrides& overrides) {
  Listing listing{.name = text.name(), .size_from = "the header"};
  const std::vector<Row> rows = rows_of(text, listing);
  const std::size_t width = usual_width(rows);
  const auto set_from = [&](std::size_t first, std::optional<Size> size) {
    listing.size = size;
    listing.pieces = pieces_in(text, std::span(rows).subspan(first), width);
    return make_set(overrides.applied_to(listing));
  };

  const std::vector<std::string>& first = rows.front().fields;
  const std::optional<Size> size = header_size(rows.front());
  const int others = static_cast<int>(rows.size()) - 1;
  if (std::ranges::count(first, "") + 1 == std::ssize(first) && whole_number(first[0]) == others)
    return set_from(1, {});
  if (!size) return set_from(0, {});

  // A header may look just like a piece. It is one if the list is wrong without it, and it comes near the count.
  try {
    return set_from(0, {});
  } catch (const InputError&) {
    if (first.size() == width && std::abs(size->width * size->height - others) > 1) throw;
  }
  return set_from(1, size);
}

std::string piece_list_of(const Instance& instance) {
  std::string text = fmt::format("{} {}\n", instance.height, instance.width);
  for (const Edges& piece : instance.pieces) {
    text += fmt::format("{} {} {} {}\n", piece[north], piece[east], piece[south], piece[west]);
  }
  return text;
}

}  // namespace evo::eternity
