// Telling a list's pieces from its titles, headers, comments and ids.
#include "puzzles/eternity/piece_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "puzzles/common/table.h"

namespace evo::eternity {
namespace {

constexpr std::size_t most_pieces = std::size_t{Instance::largest_side} * Instance::largest_side;

struct PieceRow {
  std::size_t line;
  Fields fields;
};

bool is_comment(const Line& line) {
  const std::string first = lower_case(line.fields().front());
  return first == "c" || first.starts_with('%');
}

// Where a header has a piece's number and its four colours.
class PieceColumns {
 public:
  explicit PieceColumns(Listing& listing) : listing_(listing) {}

  // The colours keep the order of the first header that names their sides.
  Columns choose(const Header& header) {
    const Column id = header.find("id piece number no nr num tile index");
    Columns columns{header.find("north top up n t u"), header.find("east right e r"),
                    header.find("south bottom down s b d"), header.find("west left w l")};
    if (std::ranges::count(columns, Column()) != 0) {
      columns = header.series(id && header.is_delimited());
      if (columns.size() != sides) return {};
    } else {
      const auto column_of = [by_side = columns](char side) {
        return by_side[std::string_view("NESW").find(side)];
      };
      if (listing_.side_order.empty()) std::ranges::sort(listing_.side_order = "NESW", {}, column_of);
      std::ranges::transform(listing_.side_order, columns.begin(), column_of);
    }
    const auto is_free = [&](Column column) { return column && std::ranges::count(columns, column) == 0; };
    id_is_named_ = is_free(id);
    columns.insert(columns.begin(), id_is_named_ ? id : is_free(0) ? 0 : Column());
    return columns;
  }

  // A first column of any other name is the piece's number only if it holds one.
  [[nodiscard]] Fields fields_of(const Row& row) const {
    if (!row.named) return without_remark(row.fields(), sides);
    Fields fields = *row.named;
    if (!id_is_named_ && !whole_number(fields.front())) fields.erase(fields.begin());
    return fields;
  }

 private:
  Listing& listing_;
  bool id_is_named_ = false;
};

// The rows of numbers, less a spreadsheet's empty columns. A title that names the four sides gives their order.
std::vector<PieceRow> rows_of(const Text& text, Listing& listing) {
  std::vector<PieceRow> rows;
  std::size_t first_column = std::string::npos;
  std::size_t end_column = 0;
  PieceColumns columns(listing);
  const auto take = [&](const Row& given) {
    if (given.line.is_blank() || (!given.named && is_comment(given.line))) return;
    PieceRow row{given.line.number, columns.fields_of(given)};
    if (!given.named && rows.size() <= 1 && is_title(row.fields, sides)) {
      listing.side_order = side_order_of(row.fields).value_or(listing.side_order);
      return;
    }
    if (rows.size() > most_pieces) {
      throw text.error(row.line, fmt::format("there are more than {0} pieces, and the largest board is {1}x{1}",
                                             most_pieces, Instance::largest_side));
    }
    for (std::size_t column = 0; column < row.fields.size(); ++column) {
      if (row.fields[column].empty()) continue;
      first_column = std::min(first_column, column);
      end_column = std::max(end_column, column + 1);
    }
    rows.push_back(std::move(row));
  };
  for_each_row(text, [&](const Header& header) { return columns.choose(header); }, take);
  if (rows.empty()) throw InputError(text.name() + " has no pieces: no line has four colours, as numbers");
  for (PieceRow& row : rows) {
    row.fields.resize(std::min(row.fields.size(), end_column));
    row.fields.erase(row.fields.begin(), row.fields.begin() + std::min(first_column, row.fields.size()));
  }
  return rows;
}

// Four, or five with an id.
std::size_t usual_width(const std::vector<PieceRow>& rows) {
  const auto with = [&](std::size_t width) {
    return std::ranges::count_if(rows, [&](const PieceRow& row) { return row.fields.size() == width; });
  };
  return with(sides + 1) > with(sides) ? sides + 1 : sides;
}

// The size that a first row gives, if it is a header: `rows columns`, perhaps with counts of colours after them,
// or a square's side alone.
std::optional<Size> header_size(PieceRow row) {
  while (!row.fields.empty() && row.fields.back().empty()) row.fields.pop_back();
  if (row.fields.empty()) return std::nullopt;
  const int rows = whole_number(row.fields[0]).value_or(0);
  const int columns = row.fields.size() > 1 ? whole_number(row.fields[1]).value_or(0) : rows;
  if (!is_board_size({columns, rows})) return std::nullopt;
  return Size{columns, rows};
}

std::vector<ListedPiece> pieces_in(const Text& text, std::span<const PieceRow> rows, std::size_t width) {
  std::vector<ListedPiece> pieces;
  for (const PieceRow& row : rows) {
    if (row.fields.size() != width) {
      throw text.error(row.line, fmt::format("expected {}four colours, but found {} fields",
                                             width > sides ? "a piece's number and " : "", row.fields.size()));
    }
    const auto number = [&](std::size_t column, std::string_view what) {
      const std::optional<int> value = whole_number(row.fields[column]);
      if (!value) throw text.error(row.line, fmt::format("'{}' is not a {}'s number", row.fields[column], what));
      return *value;
    };
    ListedPiece piece{text.place(row.line),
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
  listing.frameless = listing.frameless || frameless;
  listing.no_turns = no_turns;
  return listing;
}

PieceSet read_piece_list(const Text& text, const Overrides& overrides) {
  Listing listing{.name = text.name(), .size_from = "the header"};
  const std::vector<PieceRow> rows = rows_of(text, listing);
  const std::size_t width = usual_width(rows);
  const auto set_from = [&](std::size_t first, std::optional<Size> size) {
    listing.size = size;
    listing.pieces = pieces_in(text, std::span(rows).subspan(first), width);
    return make_set(overrides.applied_to(listing));
  };

  const Fields& first = rows.front().fields;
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
