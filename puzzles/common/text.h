// Text as people save it: in any usual encoding, with any line ends, comments and separators.
#pragma once

#include <charconv>
#include <cmath>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/common/encoding.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/limits.h"

namespace evo {

using Fields = std::vector<std::string>;

struct Line {
  std::size_t number = 0;  // from 1, as an editor counts
  std::string text;        // UTF-8, without its comment or its end

  // Spaces part fields, and so does each comma or semicolon, or each tab in a line with neither. So "1,,3," has
  // four, two of them empty. A field in double quotes may hold any of these.
  [[nodiscard]] Fields fields() const;

  // As a spreadsheet would cut it: a cell may hold spaces, and the other separators.
  [[nodiscard]] Fields cells(char separator) const;

  // Whichever of tab, semicolon and comma makes the most cells; nothing if it has none of them.
  [[nodiscard]] std::optional<char> separator() const;

  // Whether it has separators alone: a spreadsheet's empty row, or a grid's row of blanks.
  [[nodiscard]] bool is_blank() const;
};

struct TextKind {
  std::size_t most_bytes = limits::small_file;
  std::size_t longest_line = limits::line_bytes;
  LookAlikes look_alikes = LookAlikes::replaced;
};

inline constexpr TextKind list_of_puzzles{.most_bytes = limits::large_file};
inline constexpr TextKind text_with_file_names{.look_alikes = LookAlikes::kept};

class Text {
 public:
  // `name` is what messages call it. Throws InputError if the bytes are not text, or are past a limit.
  Text(std::string name, std::string_view bytes, const TextKind& kind = {});

  // A file, or `-`. Throws InputError.
  static Text read(const std::filesystem::path& path, const TextKind& kind = {});

  [[nodiscard]] const std::string& name() const { return name_; }

  // Those with more than spaces and a comment, which `#` starts at the beginning of a line or after a space. A
  // Markdown table's rows come as CSV, and a row of CSV as one line even if a cell has several.
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }

  // If it is XML, all of it as UTF-8, since `#` and quotes mean nothing there; otherwise nothing.
  [[nodiscard]] const std::string& markup() const { return markup_; }

  // "clues.txt, line 3"
  [[nodiscard]] std::string place(std::size_t line) const;
  [[nodiscard]] InputError error(std::size_t line, const std::string& cause) const;
  [[nodiscard]] InputError error(const Line& line, const std::string& cause) const {
    return error(line.number, cause);
  }

 private:
  std::string name_;
  std::vector<Line> lines_;
  std::string markup_;
};

Fields filled(Fields fields);                             // less the empty ones
std::string joined(std::span<const std::string> fields);  // with commas
std::string csv_quoted(std::string_view text);

// In quotes, and behind an apostrophe if a spreadsheet would take it for a formula.
std::string csv_text(const std::string& text);

// A field as an integer, which a spreadsheet may have written as "7.0" or "1.2E+1".
std::optional<int> whole_number(std::string_view field);

bool has_digit(std::string_view text);
bool has_letter(std::string_view text);
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text, std::string_view padding = " \t");

// The whole text as a finite number in the type's range, whatever the locale.
template <class Number>
std::optional<Number> parse(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace evo
