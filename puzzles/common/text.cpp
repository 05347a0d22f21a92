// Cutting text into lines and fields.
#include "puzzles/common/text.h"

#include <csv.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "kernels/device/device.h"
#include "puzzles/common/files.h"

namespace evo {
namespace {

constexpr auto nowhere = std::string_view::npos;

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

// Splits a line by libcsv. It has one delimiter, but `configure` may have it end a row at any byte: each of those
// that is among the `separators` then parts two fields, even empty ones, and the others are padding.
template <class Configure>
Fields split(std::string_view line, std::string_view separators, Configure configure) {
  struct State {
    std::string_view separators;
    Fields fields{};
    bool field_is_due = true;
  } state{separators};
  const auto take_field = [](void* text, std::size_t size, void* data) {
    State& self = *static_cast<State*>(data);
    self.fields.emplace_back(trimmed({static_cast<char*>(text), size}));
    self.field_is_due = false;
  };
  const auto take_end = [](int byte, void* data) {
    State& self = *static_cast<State*>(data);
    if (std::ranges::count(self.separators, byte) != 0 && std::exchange(self.field_is_due, true))
      self.fields.emplace_back();
  };
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  configure(&parser);
  csv_parse(&parser, line.data(), line.size(), take_field, take_end, &state);
  csv_fini(&parser, take_field, take_end, &state);
  csv_free(&parser);
  if (state.field_is_due) state.fields.emplace_back();
  return std::move(state.fields);
}

// A spreadsheet's error is no comment: it must not take the rest of its row away unseen.
std::string_view without_comment(std::string_view line) {
  static const RE2 kept(R"((?:#(?:DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!)|(?:"[^"]*"|[^# \t])#*|[ \t])*)");
  if (line.starts_with("//") || line.starts_with("```")) return "";
  re2::StringPiece comment = line;
  if (line.find('#') == nowhere || !RE2::Consume(&comment, kept) || comment.empty()) return line;
  return line.substr(0, line.size() - std::min(comment.size() + 1, line.size()));
}

// "#,north,east,south,west" is no comment: its first column is the number.
bool is_numbered_header(std::string_view line) {
  static const RE2 header(R"(#(?:,[^\d,].*,|;[^\d;].*;|\t[^\d\t].*\t).*)");
  return line.starts_with('#') && RE2::FullMatch(line, header);
}

// The length of the first line, or of several if they are a table's row in which a quoted cell has line breaks.
std::size_t row_length(std::string_view text) {
  constexpr std::size_t longest_cell = 10'000;
  const std::size_t line = std::min(text.find('\n'), text.size());
  const std::string_view first = without_comment(text.substr(0, line));
  if (first.find('"') == nowhere || std::ranges::count(first, '"') % 2 == 0) return line;
  static const RE2 row(fmt::format(R"(^({0}(?:[,;\t]{0})+)(?:\n|$))", R"((?: *(?:"[^"]*")+ *|[^",;\t\n]*))"));
  re2::StringPiece whole;
  return RE2::PartialMatch(text.substr(0, line + longest_cell), row, &whole) ? whole.size() : line;
}

bool is_markdown_rule(const Line& line) {
  return line.text.find_first_not_of("|-: ") == nowhere && line.text.find('-') != nowhere;
}

std::string markdown_row_as_csv(std::string row) {
  static const RE2 decoration(R"(^\||\|$|\*\*([^|*]+)\*\*|`)");
  RE2::GlobalReplace(&row, decoration, "\\1");
  return fmt::format("\"{}\"", fmt::join(Line{0, row}.cells('|'), "\",\""));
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
  static const RE2 punctuated(R"(^(?:"[^"]*"|[^"])*[,;])");
  const bool by_tabs = text.find('\t') != nowhere && !RE2::PartialMatch(text, punctuated);
  return split(text, by_tabs ? "\t" : ",;", [](csv_parser* parser) {
    csv_set_delim(parser, '\n');
    csv_set_space_func(parser, [](unsigned char /*byte*/) { return 0; });
    csv_set_term_func(parser,
                      [](unsigned char c) -> int { return c == ' ' || c == ',' || c == ';' || c == '\t'; });
  });
}

Fields Line::cells(char separator) const {
  return split(text, "", [&](csv_parser* parser) { csv_set_delim(parser, separator); });
}

std::optional<char> Line::separator() const {
  const auto cells_by = [&](char mark) { return text.find(mark) == nowhere ? 1 : cells(mark).size(); };
  const char likeliest = std::ranges::max(std::string_view("\t;,"), {}, cells_by);
  return cells_by(likeliest) > 1 ? std::optional(likeliest) : std::nullopt;
}

bool Line::is_blank() const { return text.find_first_not_of(",;\t \"") == nowhere; }

Text::Text(std::string name, std::string_view bytes, const TextKind& kind) : name_(std::move(name)) {
  LineGauge(name_, kind.longest_line).take(bytes);
  std::string text = to_utf8(bytes);
  if (static const RE2 xml(R"(^\s*<(?:\?xml|!--|\w+[ >]))"); RE2::PartialMatch(text, xml)) markup_ = text;
  text = without_typography(std::move(text), kind.look_alikes);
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

std::string csv_quoted(std::string_view text) {
  std::string field(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(field.data(), field.size(), text.data(), text.size());
  return field;
}

std::string csv_text(const std::string& text) {
  return csv_quoted(text.find_first_of("=+-@\t\r") == 0 ? '\'' + text : text);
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
