// Text as people save it: in any usual encoding, with any line ends, comments and separators.
#pragma once

#include <charconv>
#include <cmath>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/common/errors.h"

namespace evo {

struct Line {
  std::size_t number = 0;  // from 1, as an editor counts
  std::string text;        // UTF-8, without its comment or its end

  // Spaces part fields, and so does each comma or semicolon, or each tab in a line with neither. So "1,,3," has
  // four, two of them empty. A field in double quotes may hold any of these.
  [[nodiscard]] std::vector<std::string> fields() const;

  // Whether it has separators alone: a spreadsheet's empty row, or a grid's row of blanks.
  [[nodiscard]] bool is_blank() const;
};

class Text {
 public:
  // `name` is what messages call it. Throws InputError if the bytes are not text.
  Text(std::string name, std::string_view bytes);

  // A file, or `-`. Throws InputError.
  static Text read(const std::filesystem::path& path);

  [[nodiscard]] const std::string& name() const { return name_; }

  // Those with more than spaces and a comment, which `#` starts at the beginning of a line or after a space.
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }

  // "clues.txt, line 3"
  [[nodiscard]] std::string place(const Line& line) const;
  [[nodiscard]] InputError error(const Line& line, const std::string& cause) const;

 private:
  std::string name_;
  std::vector<Line> lines_;
};

// From UTF-8 or UTF-16, with or without a byte-order mark; anything else is taken as Latin-1.
std::string to_utf8(std::string_view bytes);
bool is_utf8(std::string_view bytes);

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
