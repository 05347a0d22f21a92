// Cutting text into lines and fields.
#include "puzzles/common/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "kernels/device/device.h"
#include "puzzles/common/files.h"

namespace evo {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view cell_separators = "\t;,";

// Refuses too many lines, or one too long, while the bytes are still coming in.
class LineGauge {
 public:
  LineGauge(std::string name, std::size_t longest) : name_(std::move(name)), longest_(longest) {}

  void take(std::string_view bytes) {
    const char line_end = bytes.find('\n') != nowhere ? '\n' : '\r';
    for (std::size_t end = 0; (end = bytes.find(line_end)) != nowhere; bytes.remove_prefix(end + 1)) {
      lengthen(end);
      length_ = 0;
      if (++ended_ > limits::lines) {
        throw InputError(
            fmt::format("{} has more lines than the limit of {} million", name_, limits::lines / 1'000'000));
      }
    }
    lengthen(bytes.size());
  }

 private:
  void lengthen(std::size_t bytes) {
    length_ += bytes;
    if (length_ <= longest_) return;
    throw InputError(fmt::format("{}, line {}: it is longer than the limit of {}", name_, ended_ + 1,
                                 readable_bytes(longest_)));
  }

  std::string name_;
  std::size_t longest_;
  std::size_t ended_ = 0, length_ = 0;
};

// The first place outside quotes that is `wanted`, or else the line's size. A quote that is never closed is a
// letter.
template <class Wanted>
std::size_t find_unquoted(std::string_view line, Wanted wanted) {
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted && line.find('"', at + 1) != nowhere;
    if (!quoted && wanted(at)) return at;
  }
  return line.size();
}

// A spreadsheet's error is no comment: it must not take the rest of its row away unseen.
bool starts_comment(std::string_view text) {
  constexpr std::array errors{"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"};
  return text.starts_with('#') &&
         std::ranges::none_of(errors, [&](const char* error) { return text.starts_with(error); });
}

std::string_view without_comment(std::string_view line) {
  if (starts_comment(line) || line.starts_with("//") || line.starts_with("```")) return "";
  if (line.find('#') == nowhere) return line;
  const auto opens_comment = [&](std::size_t at) {
    return (line[at] == ' ' || line[at] == '\t') && starts_comment(line.substr(at + 1));
  };
  return line.substr(0, find_unquoted(line, opens_comment));
}

// Removes one field from the front of `rest`, up to any of `ends`.
std::string take_field(std::string_view& rest, std::string_view ends) {
  std::string field;
  // Each turn takes one quoted stretch; two quotes together stand for one.
  while (rest.starts_with('"') && rest.find('"', 1) != nowhere) {
    const std::size_t close = rest.find('"', 1);
    field += rest.substr(1, close - 1);
    rest.remove_prefix(close + 1);
    if (rest.starts_with('"')) field += '"';
  }
  const std::size_t end = std::min(rest.find_first_of(ends), rest.size());
  field += rest.substr(0, end);
  rest.remove_prefix(end);
  return std::string(trimmed(field));
}

// "#,north,east,south,west" is no comment: its first column is the number.
bool is_numbered_header(std::string_view line) {
  return line.size() > 2 && line[0] == '#' && cell_separators.find(line[1]) != nowhere &&
         std::ranges::count(line, line[1]) > 1 && !has_digit(line.substr(2, 1)) && line[2] != line[1];
}

// The length of the first line, or of several if they are a table's row in which a quoted cell has line breaks.
std::size_t row_length(std::string_view text) {
  constexpr std::size_t longest_cell = 10'000;
  const std::size_t line = std::min(text.find('\n'), text.size());
  const std::string_view first = without_comment(text.substr(0, line));
  if (first.find('"') == nowhere || std::ranges::count(first, '"') % 2 == 0) return line;
  const auto letter = [&](std::size_t at) { return at < text.size() ? text[at] : '\n'; };
  bool quoted = false, separated = false;
  for (std::size_t at = 0; at <= std::min(text.size(), line + longest_cell); ++at) {
    if (letter(at) == '"') {
      const char outside = letter(quoted ? at + 1 : at - 1);
      if (std::string_view("\"\n\t;, ").find(outside) == nowhere) break;
      quoted = !quoted;
    } else if (!quoted) {
      if (letter(at) == '\n') return separated ? at : line;
      separated |= cell_separators.find(letter(at)) != nowhere;
    }
  }
  return line;
}

bool is_markdown_rule(const Line& line) {
  return line.text.find_first_not_of("|-: ") == nowhere && line.text.find('-') != nowhere;
}

std::string markdown_row_as_csv(std::string_view row) {
  row.remove_prefix(1);
  if (row.ends_with('|')) row.remove_suffix(1);
  Fields cells = Line{0, std::string(row)}.cells('|');
  for (std::string& cell : cells) {
    const bool stressed = cell.size() > 4 && cell.starts_with("**") && cell.ends_with("**");
    cell = fmt::format("\"{}\"", trimmed(cell, stressed ? "*" : "`"));
  }
  return joined(cells);
}

// A Markdown table has one rule, under its first row. Other lines with bars are drawings, and stay as they are.
void rewrite_markdown_tables(std::vector<Line>& lines) {
  const auto has_bar = [](const Line& line) { return line.text.starts_with('|'); };
  for (auto first = lines.begin(); (first = std::find_if(first, lines.end(), has_bar)) != lines.end();) {
    auto end = first + 1;
    const auto starts_table = [&](auto line) {
      return line->number != line[-1].number + 1 && line + 1 != lines.end() && is_markdown_rule(line[1]);
    };
    while (end != lines.end() && has_bar(*end) && !starts_table(end)) ++end;
    const std::span rows(std::exchange(first, end), end);
    if (rows.size() < 3 || !is_markdown_rule(rows[1]) || std::ranges::count_if(rows, is_markdown_rule) > 1)
      continue;
    for (Line& row : rows) row.text = is_markdown_rule(row) ? "" : markdown_row_as_csv(row.text);
  }
  std::erase_if(lines, [](const Line& line) { return line.text.empty(); });
}

}  // namespace

Fields Line::fields() const {
  // A spreadsheet that was given whole lines saves each as one cell.
  if (text.starts_with('"') && text.find('"', 1) == text.size() - 1) {
    return Line{number, text.substr(1, text.size() - 2)}.fields();
  }
  const bool punctuated =
      find_unquoted(text, [&](std::size_t at) { return text[at] == ',' || text[at] == ';'; }) < text.size();
  const std::string_view separators = punctuated ? ",;" : cell_separators;  // a stray quote may hide a comma
  const std::string_view padding = punctuated ? " \t" : " ";

  Fields fields;
  std::string_view rest = trimmed(text, padding);
  const auto skip_padding = [&] { rest.remove_prefix(std::min(rest.find_first_not_of(padding), rest.size())); };
  while (true) {
    fields.push_back(take_field(rest, ",;\t "));
    skip_padding();
    if (rest.empty()) return fields;
    if (separators.find(rest.front()) != std::string_view::npos) rest.remove_prefix(1);
    skip_padding();
  }
}

Fields Line::cells(char separator) const {
  Fields cells;
  for (std::string_view rest = text;; rest.remove_prefix(1)) {
    rest.remove_prefix(std::min(rest.find_first_not_of(separator == '\t' ? " " : " \t"), rest.size()));
    cells.push_back(take_field(rest, {&separator, 1}));
    if (rest.empty()) return cells;
  }
}

std::optional<char> Line::separator() const {
  const auto cells_by = [&](char mark) { return cells(mark).size(); };
  const char likeliest = std::ranges::max(cell_separators, {}, cells_by);
  return cells_by(likeliest) > 1 ? std::optional(likeliest) : std::nullopt;
}

bool Line::is_blank() const { return text.find_first_not_of(",;\t \"") == nowhere; }

Text::Text(std::string name, std::string_view bytes, const TextKind& kind) : name_(std::move(name)) {
  LineGauge(name_, kind.longest_line).take(bytes);
  const std::string text = to_plain_utf8(bytes, kind.look_alikes);
  if (text.find('\0') != nowhere) {
    throw InputError(name_ +
                     " is not a text file; if it is a spreadsheet or a document, save it as CSV or plain text");
  }
  std::size_t number = 1;
  for (std::string_view rest = text; !rest.empty(); ++number) {
    const std::string_view row = rest.substr(0, row_length(rest));
    rest.remove_prefix(std::min(row.size() + 1, rest.size()));
    const bool is_header = lines_.empty() && is_numbered_header(row);
    const std::string_view kept = is_header ? row : trimmed(without_comment(row), " ");
    const bool excel_hint = number == 1 && kept.size() == 5 && kept.starts_with("sep=");
    if (!kept.empty() && !excel_hint) lines_.push_back({number, std::string(kept)});
    if (row.find('\n') == nowhere) continue;
    std::ranges::replace(lines_.back().text, '\n', ' ');
    number += std::ranges::count(row, '\n');
  }
  rewrite_markdown_tables(lines_);
}

Text Text::read(const std::filesystem::path& path, const TextKind& kind) {
  LineGauge gauge(input_name(path), kind.longest_line);
  return {input_name(path), read_file(path, kind.most_bytes, [&](std::string_view bytes) { gauge.take(bytes); }),
          kind};
}

std::string Text::place(std::size_t line) const { return fmt::format("{}, line {}", name_, line); }

InputError Text::error(std::size_t line, const std::string& cause) const {
  return InputError{place(line) + ": " + cause};
}

Fields filled(Fields fields) {
  std::erase(fields, "");
  return fields;
}

std::string joined(std::span<const std::string> fields) { return fmt::format("{}", fmt::join(fields, ",")); }

std::optional<int> whole_number(std::string_view field) {
  const std::optional<double> number = parse<double>(field);
  if (!number || *number != std::floor(*number) || std::abs(*number) > std::numeric_limits<int>::max())
    return std::nullopt;
  return static_cast<int>(*number);
}

bool has_digit(std::string_view text) {
  return std::ranges::any_of(text, [](char symbol) { return symbol >= '0' && symbol <= '9'; });
}

bool has_letter(std::string_view text) {
  return std::ranges::any_of(
      text, [](char symbol) { return (symbol >= 'a' && symbol <= 'z') || (symbol >= 'A' && symbol <= 'Z'); });
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text, std::string_view padding) {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

}  // namespace evo
