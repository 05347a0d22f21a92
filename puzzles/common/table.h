// Texts that may be tables: titles, a header that names the columns, and then rows. Under a header, columns go by
// their names, so they may come in any order and among others.
#pragma once

#include <functional>

#include "puzzles/common/text.h"

namespace evo {

using Column = std::optional<std::size_t>;
using Columns = std::vector<Column>;

// A line, taken as the names of columns. Case and punctuation change nothing: "Piece_ID" is "piece id".
class Header {
 public:
  explicit Header(const Line& line);

  [[nodiscard]] const Fields& names() const { return names_; }

  // Names parted by spaces alone may be the words of a title.
  [[nodiscard]] bool is_delimited() const { return separator_.has_value(); }

  // The column with one of these names, the likeliest first; or else the only one with such a word in its name.
  [[nodiscard]] Column find(std::string_view names) const;
  [[nodiscard]] Column id() const { return find("id number no nr num index name label"); }

  // A column for each of these lists of names, or none at all. Throws InputError if only some are named, and
  // those are not where a file with no header has them.
  [[nodiscard]] Columns find_all(std::initializer_list<std::string_view> wanted) const;

  // The most columns whose names differ only in their numbers, in the order of those: "t1" to "t9", or "r1c1" to
  // "r9c9". Beside a column that is `known`, bare numbers and letters will do too.
  [[nodiscard]] Columns series(bool known) const;

  // A cell for each column, if the row has this header's shape.
  [[nodiscard]] std::optional<Fields> cells_of(const Line& row) const;

 private:
  std::optional<char> separator_;
  Fields names_;
};

struct Row {
  const Line& line;
  std::optional<Fields> named{};  // under a header, the chosen cells; a column that is missing gives an empty one

  [[nodiscard]] Fields fields() const { return named ? *named : line.fields(); }
};

// The columns that a reader wants, in the order in which a file with no header has them; none if this is no
// header.
using ChooseColumns = std::function<Columns(const Header&)>;

// Whether a grid may have 1, 2, 3 or A, B, C along its top and down its side, which are then left out.
enum class Coordinates : bool { none, dropped };

// Visits every line but headers and a table's totals. Throws InputError for a row that does not fit its header, if
// reading it by position would go against that header.
void for_each_row(const Text& text, const ChooseColumns& choose, const std::function<void(const Row&)>& visit,
                  Coordinates coordinates = Coordinates::none);

// A row of so many numbers, without any words that follow them.
Fields without_remark(Fields fields, std::size_t numbers_in_row);

// Whether a line is words, where a row is so many numbers. A row with a slip is still a row, to be reported and
// not passed over.
bool is_title(const Fields& fields, int numbers_in_row);

}  // namespace evo
