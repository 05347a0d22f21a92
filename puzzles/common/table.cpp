// Recognising headers and coordinates, and following them down a text.
#include "puzzles/common/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace evo {
namespace {

constexpr std::size_t longest_header = 20'000;

bool is_number(const std::string& field) { return parse<double>(field).has_value(); }
bool is_symbol(char symbol) { return has_letter({&symbol, 1}) || has_digit({&symbol, 1}); }

// In small letters, with a space between words: "pieceID" and "Piece-Id" are both "piece id".
std::string column_name(const std::string& cell) {
  if (cell == "#") return "number";
  if (is_number(cell)) return cell;
  std::string name;
  for (char before = ' '; const char letter : cell) {
    const bool begins_word = !is_symbol(before) || (before >= 'a' && letter >= 'A' && letter <= 'Z');
    if (is_symbol(letter)) name += begins_word && !name.empty() ? std::string{' ', letter} : std::string{letter};
    before = letter;
  }
  return lower_case(name);
}

Fields words_in(std::string_view text) { return Line{0, std::string(text)}.fields(); }

// "r2c10" is "r#c#", with 2 and 10.
std::pair<std::string, std::vector<int>> stem_and_numbers(std::string_view name) {
  std::pair<std::string, std::vector<int>> parts;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    parts.first += digits == 0 ? name.front() : '#';
    if (digits != 0) parts.second.push_back(parse<int>(name.substr(0, digits)).value_or(0));
    name.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return parts;
}

// A header and the columns chosen from it.
class Choice {
 public:
  // Nothing unless the line has two names or more, and no number but those of chosen columns.
  static std::optional<Choice> from(const Line& line, const ChooseColumns& choose) {
    if (line.text.size() > longest_header) return std::nullopt;
    Header header(line);
    if (filled(header.names()).size() < 2) return std::nullopt;
    Columns columns = choose(header);
    for (std::size_t column = 0; column < header.names().size(); ++column) {
      const auto times_chosen = std::ranges::count(columns, column);
      if (times_chosen > 1 || (times_chosen == 0 && is_number(header.names()[column]))) return std::nullopt;
    }
    if (columns.empty()) return std::nullopt;
    return Choice(line.number, std::move(header), std::move(columns));
  }

  // Nothing for a row of totals.
  [[nodiscard]] std::optional<Row> row(const Line& line) const {
    const std::optional<Fields> cells = header_.cells_of(line);
    const Fields written = filled(cells ? *cells : line.fields());
    if (!written.empty() && lower_case(written.front()) == "total") return std::nullopt;
    const bool is_caption = cells ? written.size() == 1 && has_letter(cells->front()) : is_title(written, 2);
    if (is_caption || (!cells && (written.empty() || in_usual_order()))) return Row{line};
    if (!cells) {
      throw InputError(
          fmt::format("this row does not have the {} columns that line {} names", header_.names().size(), line_));
    }
    Fields chosen;
    for (const Column& column : columns_) chosen.push_back(column ? (*cells)[*column] : "");
    return Row{line, std::move(chosen)};
  }

 private:
  Choice(std::size_t line, Header header, Columns columns)
      : line_(line), header_(std::move(header)), columns_(std::move(columns)) {}

  [[nodiscard]] bool in_usual_order() const {
    Columns present = columns_;
    std::erase(present, std::nullopt);
    return std::ranges::is_sorted(present);
  }

  std::size_t line_;
  Header header_;
  Columns columns_;
};

// Whether these count up from 0, 1 or A.
bool are_coordinates(const Fields& labels) {
  if (labels.size() < 2) return false;
  const std::string first = lower_case(labels.front());
  for (int place = 0; const std::string& label : labels) {
    const bool next = first == "a" ? lower_case(label) == std::string{static_cast<char>('a' + place)}
                                   : whole_number(label) == place + (first == "0" ? 0 : 1);
    if (!next) return false;
    ++place;
  }
  return true;
}

bool is_drawn_rule(const Line& line) { return line.text.find_first_not_of("+-=| ") == std::string::npos; }

Fields fields_between_bars(Line line) {
  std::ranges::replace(line.text, '|', ' ');
  return line.fields();
}

// If the first line has a grid's coordinates, the rows that follow it without theirs.
std::vector<Line> rows_within_coordinates(std::span<const Line> lines) {
  const std::string_view start = trimmed(lines.front().text, ",;\t \"|");
  if (start.size() < 3 || start.find_first_of("01aA") != 0 || is_symbol(start[1])) return {};
  Fields top = fields_between_bars(lines.front());
  if (top.front().empty()) top.erase(top.begin());
  if (!are_coordinates(top)) return {};

  Fields side;
  std::vector<Line> rows;
  for (const Line& line : lines.subspan(1)) {
    if (is_drawn_rule(line)) continue;
    const Fields fields = fields_between_bars(line);
    if (fields.size() != top.size() + 1) break;
    side.push_back(fields.front());
    rows.push_back({line.number, joined(std::span(fields).subspan(1))});
  }
  return are_coordinates(side) ? rows : std::vector<Line>();
}

}  // namespace

Header::Header(const Line& line)
    : separator_(line.separator()), names_(separator_ ? line.cells(*separator_) : line.fields()) {
  std::ranges::transform(names_, names_.begin(), column_name);
}

Column Header::find(std::string_view names) const {
  const Fields wanted = words_in(names);
  for (const std::string& name : wanted) {
    if (const auto same = std::ranges::find(names_, name); same != names_.end()) return same - names_.begin();
  }
  for (const std::string& word : wanted) {
    const auto has_word = [&](const std::string& name) {
      return word.size() > 1 && !has_digit(name) && (' ' + name + ' ').find(' ' + word + ' ') != std::string::npos;
    };
    if (std::ranges::count_if(names_, has_word) == 1)
      return std::ranges::find_if(names_, has_word) - names_.begin();
  }
  return std::nullopt;
}

Columns Header::find_all(std::initializer_list<std::string_view> wanted) const {
  Columns columns, named;
  bool misplaced = false;
  for (const std::string_view names : wanted) {
    const Column column = find(names);
    misplaced |= column && (is_delimited() ? column != columns.size() : !named.empty() && column < named.back());
    columns.push_back(column);
    if (column) named.push_back(column);
  }
  if (named.size() == wanted.size()) return columns;
  if (!misplaced || std::set(named.begin(), named.end()).size() < 2 || std::ranges::any_of(names_, is_number))
    return {};
  const std::string_view missing = wanted.begin()[std::ranges::find(columns, Column()) - columns.begin()];
  throw InputError(fmt::format("this header has no column '{}'", words_in(missing).front()));
}

Columns Header::series(bool known) const {
  std::map<std::string, std::map<std::vector<int>, std::size_t>> by_stem;
  Columns short_names;
  for (std::size_t column = 0; column < names_.size(); ++column) {
    const auto [stem, numbers] = stem_and_numbers(names_[column]);
    if (!numbers.empty() && (has_letter(stem) || (known && stem == "#"))) by_stem[stem][numbers] = column;
    if (has_letter(stem) && stem.substr(1) == (numbers.empty() ? "" : "#")) short_names.emplace_back(column);
  }
  Columns longest;
  bool tied = false;
  for (const auto& [stem, columns] : by_stem) {
    tied |= columns.size() == longest.size();
    if (columns.size() <= longest.size()) continue;
    tied = false;
    longest.clear();
    for (const auto& [numbers, column] : columns) longest.emplace_back(column);
  }
  if (longest.size() > 1 && !tied) return longest;
  return known && short_names.size() > 1 ? short_names : Columns();
}

std::optional<Fields> Header::cells_of(const Line& row) const {
  Fields cells = separator_ ? row.cells(*separator_) : Fields();
  if (cells.size() > 1) {
    while (cells.size() > names_.size() && cells.back().empty()) cells.pop_back();
    cells.resize(std::max(cells.size(), names_.size()));
  } else {
    cells = row.fields();
  }
  return cells.size() == names_.size() ? std::optional(std::move(cells)) : std::nullopt;
}

void for_each_row(const Text& text, const ChooseColumns& choose, const std::function<void(const Row&)>& visit,
                  Coordinates coordinates) {
  std::optional<Choice> choice;
  for (std::span<const Line> rest = text.lines(); !rest.empty(); rest = rest.subspan(1)) {
    const Line& line = rest.front();
    const auto placed = [&](auto work) { return in_context(text.place(line.number), work); };
    if (const auto grid =
            coordinates == Coordinates::dropped ? rows_within_coordinates(rest) : std::vector<Line>();
        !grid.empty()) {
      for (const Line& row : grid) visit({row});
      while (rest.front().number < grid.back().number) rest = rest.subspan(1);
    } else if (auto next =
                   has_letter(line.text) ? placed([&] { return Choice::from(line, choose); }) : std::nullopt) {
      choice = std::move(next);
    } else if (const auto row = choice ? placed([&] { return choice->row(line); }) : Row{line}) {
      visit(*row);
    }
  }
}

Fields without_remark(Fields fields, std::size_t numbers_in_row) {
  const auto remark = std::ranges::find_if(
      fields, [](const std::string& field) { return has_letter(field) && !has_digit(field); });
  if (filled({fields.begin(), remark}).size() >= numbers_in_row && std::none_of(remark, fields.end(), is_number)) {
    fields.erase(remark, fields.end());
  }
  return fields;
}

bool is_title(const Fields& fields, int numbers_in_row) {
  int words = 0, numbers = 0, run = 0;
  for (const std::string& field : filled(fields)) {
    const bool is_whole = whole_number(field).has_value();
    ++(is_whole ? numbers : words);
    run = is_whole ? run + 1 : 0;
    if (run == numbers_in_row) return false;
  }
  return words > 1 || (words == 1 && numbers < numbers_in_row - 1);
}

}  // namespace evo
