// Each line becomes a string of symbols, one to a cell; a long one is a puzzle, and short ones gather into grids.
#include "puzzles/sudoku/reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "puzzles/common/table.h"

namespace evo::sudoku {
namespace {

constexpr std::size_t shortest_whole = 30;  // symbols; fewer make a row, or a 4×4 puzzle
constexpr char empty_field = ' ';
constexpr std::string_view blank_marks = " .-_*?";

bool is_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }
bool is_lower(char symbol) { return symbol >= 'a' && symbol <= 'z'; }
bool is_upper(char symbol) { return symbol >= 'A' && symbol <= 'Z'; }
bool is_letter(char symbol) { return (is_lower(symbol) || is_upper(symbol)) && symbol != 'x' && symbol != 'X'; }
bool is_mark(char symbol) { return blank_marks.find(symbol) != std::string_view::npos; }
bool has_any(std::string_view text, std::string_view wanted) {
  return text.find_first_of(wanted) != std::string_view::npos;
}
bool has_only(std::string_view text, std::string_view wanted) {
  return text.find_first_not_of(wanted) == std::string_view::npos;
}

int side_of(std::size_t cells) {
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(cells)));
  return side * side == cells && shape_of_size(static_cast<int>(side)) ? static_cast<int>(side) : 0;
}

// Words have letters of both cases or of another script, or more of them than a row of digits has by mistake.
bool is_wordy(std::string_view symbols) {
  const auto foreign = std::ranges::count_if(symbols, [](unsigned char byte) { return byte > '~'; });
  if (2 * foreign > std::ssize(symbols)) return true;
  const auto letters = static_cast<std::size_t>(std::ranges::count_if(symbols, is_letter));
  if (symbols.size() <= 9) return letters >= 2;
  const bool both_cases = std::ranges::any_of(symbols, is_lower) && std::ranges::any_of(symbols, is_upper);
  return letters >= 4 && (both_cases || (symbols.size() > Shape::largest && symbols.size() < 90 && letters > 12));
}

// Dashes alone may be a row of blanks, so they are settled with their grid.
bool is_rule(std::string_view line) {
  return has_only(line, "-+=|*.:' \t") && has_any(line, "-=") && has_any(line, "+=*.:'");
}

char letter_for(int number) {
  return static_cast<char>(number <= 9 ? '0' + number : 'A' + std::min(number - 10, 25));
}

struct Symbols {
  std::size_t line = 0;
  std::string cells{};
  bool separated = false;
  int largest = 0;  // of the numbers of two digits, which stand here as the usual notation's letters

  // False if the field is more than a cell.
  bool add_field(std::string_view field) {
    if (field.size() > 2 && field.ends_with(".0")) field.remove_suffix(2);
    if (field.size() <= 1) {
      cells += field.empty() ? empty_field : field[0];
      return true;
    }
    constexpr int blank = -1, no_cell = -2;
    int number = field.size() == 2 ? parse<int>(field).value_or(no_cell) : no_cell;
    if (has_any(field, "+")) number = whole_number(field).value_or(no_cell);  // "1E2" alone may be three cells
    if (number < blank) return false;
    largest = std::max(largest, number);
    cells += number > 0 ? letter_for(number) : '.';
    return true;
  }
};

// Bars, brackets and box-drawing characters part boxes, and are never cells.
Line without_bars(const Line& line) {
  Line plain{line.number, ""};
  for (std::string_view rest = line.text; !rest.empty();) {
    const bool drawn = rest.starts_with("\xE2\x94") || rest.starts_with("\xE2\x95");
    plain.text += drawn || has_any(rest.substr(0, 1), "|![]") ? ' ' : rest.front();
    rest.remove_prefix(drawn ? 3 : 1);
  }
  if (has_any(line.text, "[") && trimmed(plain.text).ends_with(',')) plain.text.erase(plain.text.rfind(','));
  return plain;
}

Symbols symbols_of(const Line& line) {
  if (line.text.size() == 81 && has_only(line.text, ".0123456789")) return {line.number, line.text};
  const Fields fields = without_bars(line).fields();

  // Beside a whole puzzle there may be a name, a rating, or the solution, which has fewer blanks.
  const auto rank = [&](const std::string& field) {
    const bool is_small = fields.size() > 1 && field.size() == 16 && has_only(field, ".01234");
    if (!is_small && (field.size() < shortest_whole || is_wordy(field))) return std::pair(0, 0L);
    const auto is_blank = [](char symbol) { return is_mark(symbol) || has_any({&symbol, 1}, "0xX"); };
    return std::pair(field.size() > 64 ? 3 : is_small ? 2 : 1, std::ranges::count_if(field, is_blank));
  };
  if (const auto whole = std::ranges::max_element(fields, {}, rank); rank(*whole).first != 0) {
    const bool has_fields = side_of(whole->size()) == 0 && has_any(*whole, " ,;") && !has_any(*whole, "\"");
    return has_fields ? symbols_of({line.number, *whole}) : Symbols{line.number, *whole};
  }

  Symbols symbols{.line = line.number, .separated = true};
  if (fields.size() >= 4 &&
      std::ranges::all_of(fields, [&](const auto& field) { return symbols.add_field(field); })) {
    return symbols;
  }
  return {line.number, fmt::format("{}", fmt::join(fields, ""))};
}

// A column for each cell of a row, or of a whole puzzle.
Columns cell_columns(const Header& header) {
  const Columns cells = header.series(header.is_delimited() && header.id());
  const auto count = static_cast<int>(cells.size());
  return shape_of_size(count) || side_of(count) != 0 ? cells : Columns();
}

Notation notation_of(const Symbols& symbols, int size) {
  const std::string& cells = symbols.cells;
  if (size <= 9) return Notation::usual;
  if (symbols.largest > 9 || (symbols.separated && std::ranges::none_of(cells, is_letter)))
    return Notation::numbers;
  if (!has_any(cells, "123456789") && std::ranges::any_of(cells, is_letter)) return Notation::letters;
  // A zero is a blank, unless something else is or there are too few of them.
  const auto zeros = std::ranges::count(cells, '0');
  const bool zero_is_digit = zeros > 0 && (zeros <= size || has_any(cells, blank_marks) || has_any(cells, "xX"));
  return size == 16 && zero_is_digit && !has_any(cells, "gG") ? Notation::hexadecimal : Notation::usual;
}

// 0 for a blank. What is no digit of the puzzle is above its size.
int digit_of(char symbol, Notation notation, int size) {
  if (is_digit(symbol)) return symbol - '0' + (notation == Notation::hexadecimal ? 1 : 0);
  if (is_mark(symbol)) return 0;
  if (!is_lower(symbol) && !is_upper(symbol)) return size + 1;
  const int first = notation == Notation::letters ? 1 : notation == Notation::hexadecimal ? 11 : 10;
  const int digit = first + symbol - (is_lower(symbol) ? 'a' : 'A');
  return digit > size && !is_letter(symbol) ? 0 : digit;
}

Clues clues_of(const Symbols& symbols, std::optional<Shape> boxes) {
  const int size = side_of(symbols.cells.size());
  if (size == 0) {
    throw InputError(
        fmt::format("it has {} cells; a 9x9 puzzle has 81, and sides from 4 to 25 that are not prime "
                    "can be read",
                    symbols.cells.size()));
  }
  if (boxes && boxes->size() != size) {
    throw InputError(
        fmt::format("--box {}x{} does not fit a grid of side {}", boxes->box_width, boxes->box_height, size));
  }
  if (symbols.largest > size) {
    const auto [row, column] = std::div(static_cast<int>(symbols.cells.find(letter_for(symbols.largest))), size);
    throw InputError(fmt::format("{} at row {}, column {} is no digit of a {}x{} puzzle", symbols.largest, row + 1,
                                 column + 1, size, size));
  }
  Clues clues{boxes.value_or(*shape_of_size(size)), Grid(symbols.cells.size()), {}, notation_of(symbols, size)};
  for (int cell = 0; cell < size * size; ++cell) {
    const char symbol = symbols.cells[cell];
    const int digit = digit_of(symbol, clues.notation, size);
    if (digit > size) {
      const std::string name = symbol > ' ' && symbol <= '~' ? fmt::format("'{}'", symbol) : "the character";
      throw InputError(fmt::format("{} at row {}, column {} is no digit of a {}x{} puzzle", name, cell / size + 1,
                                   cell % size + 1, size, size));
    }
    clues.givens[cell] = digit;
  }
  if (const std::string clash = clash_in(clues); !clash.empty()) throw InputError(clash);
  return clues;
}

class SudokuReader {
 public:
  SudokuReader(const Text& text, std::optional<Shape> boxes) : text_(text), boxes_(boxes) {}

  std::vector<Entry> read() {
    const auto take_row = [&](const Row& row) {
      row.named ? take({row.line.number, joined(*row.named)}) : take(row.line);
    };
    for_each_row(text_, cell_columns, take_row, Coordinates::dropped);
    end_rows();
    if (entries_.empty()) {
      throw InputError(text_.name() + " has no Sudoku: neither a line with all the cells, such as 81, nor a grid");
    }
    return std::move(entries_);
  }

 private:
  void take(const Line& line) {
    Symbols symbols = symbols_of(line);
    if (is_rule(line.text) || symbols.cells.empty()) return;
    if (has_only(symbols.cells, " -") && symbols.cells.size() > Shape::largest) return;
    if (is_wordy(symbols.cells) || symbols.cells.size() < 4) {
      if (line.is_blank()) return;
      end_rows();
      return stray(line.number);
    }
    if (symbols.cells.size() < shortest_whole) return rows_.push_back(std::move(symbols));
    end_rows();
    if (symbols.cells.back() == empty_field && side_of(symbols.cells.size() - 1) != 0) symbols.cells.pop_back();
    add(symbols);
    in_list_ = true;
  }

  void add(const Symbols& symbols) {
    try {
      entries_.push_back({symbols.line, clues_of(symbols, boxes_)});
    } catch (const InputError& error) {
      entries_.push_back({.line = symbols.line, .fault = error.what()});
    }
  }

  // Words are a title, except in a list that has a puzzle on each line.
  void stray(std::size_t line) {
    if (in_list_) entries_.push_back({.line = line, .fault = "this is not a puzzle; a comment starts with #"});
  }

  [[nodiscard]] std::size_t usual_width() const {
    std::array<std::size_t, shortest_whole> counts{};
    for (const Symbols& row : rows_) counts[row.cells.size()] += has_only(row.cells, " -") ? 1 : 4;
    return std::ranges::max_element(counts) - counts.begin();
  }

  // Rows of dashes or of empty fields are blanks if the grids need them, and else are rules and spacing. So it is
  // with a spreadsheet's empty columns.
  void drop_padding() {
    const auto is_filler = [](const Symbols& row) { return has_only(row.cells, " -"); };
    const std::size_t width = usual_width();
    std::erase_if(rows_, [&](const Symbols& row) { return is_filler(row) && row.cells.size() != width; });
    const auto fits = [&](const std::vector<Symbols>& rows, std::size_t side) {
      return side_of(side * side) != 0 && rows.size() % side == 0;
    };
    const auto real = std::ranges::find_if_not(rows_, is_filler);
    const auto real_end = std::find_if_not(rows_.rbegin(), rows_.rend(), is_filler).base();
    if (real >= real_end) return rows_.clear();
    std::vector<Symbols> inner(real, real_end), solid;
    std::ranges::remove_copy_if(rows_, std::back_inserter(solid), is_filler);

    std::size_t front = width, back = width;  // columns that are empty throughout
    for (const Symbols& row : solid) {
      front = std::min(front, row.cells.find_first_not_of(empty_field));
      back = std::min(back, row.cells.size() - 1 - row.cells.find_last_not_of(empty_field));
    }
    for (std::size_t cut = 0; cut <= front + back && cut < width; ++cut) {
      for (const std::vector<Symbols>* rows : {&rows_, &inner, &solid}) {
        if (!fits(*rows, width - cut)) continue;
        rows_ = std::vector(*rows);
        for (Symbols& row : rows_) {
          if (row.cells.size() == width) row.cells = row.cells.substr(cut - std::min(cut, back), width - cut);
        }
        return;
      }
    }
    rows_ = solid;
  }

  void end_rows() {
    if (!rows_.empty()) drop_padding();
    if (rows_.empty()) return;
    const std::size_t width = usual_width();
    if (width == 16 && rows_are_small_puzzles()) {
      for (const Symbols& row : rows_) add(row);
      in_list_ = true;
    } else if (rows_.size() < 3) {
      for (const Symbols& row : rows_) {
        const bool of_a_grid = row.separated && side_of(width * width) != 0;
        of_a_grid ? entries_.push_back({.line = row.line, .fault = "this row is not part of a whole grid"})
                  : stray(row.line);
      }
    } else {
      if (rows_.size() % width == 1 && rows_.front().cells.size() != width) rows_.erase(rows_.begin());  // a title
      add_grids(width);
    }
    rows_.clear();
  }

  // Sixteen cells are a row of a large grid or a whole small one, as their digits show.
  [[nodiscard]] bool rows_are_small_puzzles() const {
    if (boxes_) return boxes_->size() == 4;
    const auto is_small = [](const Symbols& row) { return has_only(row.cells, " .-_*?xX01234"); };
    const auto small = std::ranges::count_if(rows_, is_small);
    if (rows_.size() % 16 != 0) return 2 * small > std::ssize(rows_);
    const auto with_digits =
        std::ranges::count_if(rows_, [](const Symbols& row) { return has_any(row.cells, "1234"); });
    return small == std::ssize(rows_) && with_digits == small;
  }

  void add_grids(std::size_t width) {
    in_list_ = false;
    if (rows_.size() % width != 0) {
      entries_.push_back(
          {.line = rows_.front().line,
           .fault = fmt::format("the {} rows of {} cells from here to line {} do not make square grids",
                                rows_.size(), width, rows_.back().line)});
      return;
    }
    for (auto first = rows_.begin(); first != rows_.end(); first += std::ptrdiff_t(width)) {
      Symbols grid{.line = first->line, .separated = first->separated};
      std::optional<Entry> ragged;
      for (const Symbols& row : std::span(first, width)) {
        grid.cells += row.cells;
        grid.largest = std::max(grid.largest, row.largest);
        if (row.cells.size() == width || ragged) continue;
        ragged = {.line = row.line,
                  .fault = fmt::format("this row has {} cells, not {}", row.cells.size(), width)};
      }
      ragged ? entries_.push_back(*ragged) : add(grid);
    }
  }

  const Text& text_;
  std::optional<Shape> boxes_;
  std::vector<Entry> entries_;
  std::vector<Symbols> rows_;  // since the last title or whole puzzle
  bool in_list_ = false;
};

}  // namespace

std::vector<Entry> read_puzzles(const Text& text, std::optional<Shape> boxes) {
  return SudokuReader(text, boxes).read();
}

bool looks_typed(std::string_view argument) {
  const auto cells =
      std::ranges::count_if(argument, [](char symbol) { return is_digit(symbol) || is_mark(symbol); });
  return argument.size() >= 16 && !has_any(argument, "/") &&
         (argument.size() >= 81 || 4 * cells >= 3 * std::ssize(argument));
}

}  // namespace evo::sudoku
