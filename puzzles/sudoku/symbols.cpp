// The notations of digits, and what can be wrong with a puzzle's cells.
#include "puzzles/sudoku/symbols.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>

#include "puzzles/common/text.h"

namespace evo::sudoku {
namespace {

bool is_digit(char symbol) { return symbol >= '0' && symbol <= '9'; }
bool is_lower(char symbol) { return symbol >= 'a' && symbol <= 'z'; }
bool is_upper(char symbol) { return symbol >= 'A' && symbol <= 'Z'; }
bool is_letter(char symbol) { return (is_lower(symbol) || is_upper(symbol)) && symbol != 'x' && symbol != 'X'; }
bool has_any(std::string_view text, std::string_view wanted) {
  return text.find_first_of(wanted) != std::string_view::npos;
}

char letter_for(int number) {
  return static_cast<char>(number <= 9 ? '0' + number : 'A' + std::min(number - 10, 25));
}

Notation notation_of(const Symbols& symbols, int size) {
  const std::string& cells = symbols.cells;
  if (size <= 9) return Notation::usual;
  if (symbols.largest > 9 || (symbols.separated && std::ranges::none_of(cells, is_letter)))
    return Notation::numbers;
  if (!has_any(cells, "123456789") && std::ranges::any_of(cells, is_letter)) return Notation::letters;
  // A zero is a blank, unless something else is or there are too few of them.
  const auto zeros = std::ranges::count(cells, '0');
  const bool zero_is_digit =
      zeros > 0 && (zeros <= size || std::ranges::any_of(cells, is_blank_mark) || has_any(cells, "xX"));
  return size == 16 && zero_is_digit && !has_any(cells, "gG") ? Notation::hexadecimal : Notation::usual;
}

// 0 for a blank. What is no digit of the puzzle is above its size.
int digit_of(char symbol, Notation notation, int size) {
  if (is_digit(symbol)) return symbol - '0' + (notation == Notation::hexadecimal ? 1 : 0);
  if (is_blank_mark(symbol)) return 0;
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
  return clues;
}

}  // namespace

bool Symbols::add_field(std::string_view field) {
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

int side_of(std::size_t cells) {
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(cells)));
  return side * side == cells && shape_of_size(static_cast<int>(side)) ? static_cast<int>(side) : 0;
}

int foreign_symbols(std::string_view cells, std::size_t side) {
  std::bitset<256> foreign;
  for (const char symbol : cells) {
    if (is_digit(symbol) || may_be_blank(symbol)) continue;
    const bool is_own_letter = side > 9 && is_letter(symbol) && static_cast<std::size_t>(symbol % 32) <= side;
    if (!is_own_letter) foreign.set(static_cast<unsigned char>(symbol));
  }
  return static_cast<int>(foreign.count());
}

Entry entry_of(const Symbols& symbols, std::optional<Shape> boxes) {
  try {
    Entry entry{symbols.line, clues_of(symbols, boxes)};
    entry.fault = clash_in(entry.clues);
    return entry;
  } catch (const InputError& error) {
    return {.line = symbols.line, .fault = error.what()};
  }
}

}  // namespace evo::sudoku
