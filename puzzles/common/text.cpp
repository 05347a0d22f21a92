// Decoding text, and cutting it into lines and fields.
#include "puzzles/common/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "puzzles/common/files.h"

namespace evo {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view little_endian_mark = "\xFF\xFE";
constexpr std::string_view big_endian_mark = "\xFE\xFF";
constexpr char32_t replacement = 0xFFFD;

// What word processors and web pages put for plain characters. A mark within a text is where two files were
// joined.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> plain_forms{{
    {"\r\n", "\n"},
    {"\r", "\n"},
    {"\u00A0", " "},
    {"\u202F", " "},
    {"\u2212", "-"},
    {"\u201C", "\""},
    {"\u201D", "\""},
    {"\x1A", ""},  // the end of a DOS file
    {utf8_mark, ""},
}};

char32_t byte_at(std::string_view bytes, std::size_t at) { return static_cast<unsigned char>(bytes[at]); }

bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

int continuation_bytes(char32_t code) {
  return static_cast<int>(
      std::ranges::count_if(std::array{0x80U, 0x800U, 0x10000U}, [&](char32_t least) { return code >= least; }));
}

void append_utf8(std::string& text, char32_t code) {
  const int more = continuation_bytes(code);
  text += static_cast<char>(std::array{0x00U, 0xC0U, 0xE0U, 0xF0U}[more] | code >> (6 * more));
  for (int shift = 6 * (more - 1); shift >= 0; shift -= 6)
    text += static_cast<char>(0x80 | ((code >> shift) & 0x3F));
}

std::string from_utf16(std::string_view bytes, std::endian order) {
  const std::size_t high = order == std::endian::little ? 1 : 0;
  const auto unit = [&](std::size_t at) -> char32_t {
    return at + 1 < bytes.size() ? byte_at(bytes, at + high) << 8 | byte_at(bytes, at + 1 - high) : replacement;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xFC00) == 0xD800 && (unit(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
    }
    append_utf8(text, is_surrogate(code) ? replacement : code);
  }
  return text;
}

std::string plain(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const bool ordinary = text.front() >= ' ' && text.front() <= '~';
    const auto* form = ordinary ? plain_forms.end() : std::ranges::find_if(plain_forms, [&](const auto& pair) {
      return text.starts_with(pair.first);
    });
    result += form == plain_forms.end() ? text.substr(0, 1) : form->second;
    text.remove_prefix(form == plain_forms.end() ? 1 : form->first.size());
  }
  return result;
}

// The first place outside quotes that is `wanted`, or else the line's size. A quote that is never closed is a
// letter.
template <class Wanted>
std::size_t find_unquoted(std::string_view line, Wanted wanted) {
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted && line.find('"', at + 1) != std::string_view::npos;
    if (!quoted && wanted(at)) return at;
  }
  return line.size();
}

std::string_view without_comment(std::string_view line) {
  if (line.starts_with('#')) return "";
  const auto opens_comment = [&](std::size_t at) {
    return line.substr(at, 2) == " #" || line.substr(at, 2) == "\t#";
  };
  return line.substr(0, find_unquoted(line, opens_comment));
}

// Removes one field from the front of `rest`, up to any of `ends`.
std::string take_field(std::string_view& rest, std::string_view ends) {
  std::string field;
  // Each turn takes one quoted stretch; two quotes together stand for one.
  while (rest.starts_with('"') && rest.find('"', 1) != std::string_view::npos) {
    const std::size_t close = rest.find('"', 1);
    field += rest.substr(1, close - 1);
    rest.remove_prefix(close + 1);
    if (rest.starts_with('"')) field += '"';
  }
  const std::size_t end = std::min(rest.find_first_of(ends), rest.size());
  field += rest.substr(0, end);
  rest.remove_prefix(end);
  return field;
}

}  // namespace

std::vector<std::string> Line::fields() const {
  const bool punctuated =
      find_unquoted(text, [&](std::size_t at) { return text[at] == ',' || text[at] == ';'; }) < text.size();
  const std::string_view separators = punctuated ? ",;" : "\t";
  const std::string_view padding = punctuated ? " \t" : " ";

  std::vector<std::string> fields;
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

bool Line::is_blank() const { return text.find_first_not_of(",;\t \"") == std::string::npos; }

Text::Text(std::string name, std::string_view bytes) : name_(std::move(name)) {
  const std::string text = plain(to_utf8(bytes));
  if (text.find('\0') != std::string::npos) {
    throw InputError(name_ +
                     " is not a text file; if it is a spreadsheet or a document, save it as CSV or plain text");
  }
  std::size_t number = 0;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line = trimmed(without_comment(std::string_view(text).substr(start, end - start)), " ");
    const bool excel_hint = ++number == 1 && line.size() == 5 && line.starts_with("sep=");
    if (!line.empty() && !excel_hint) lines_.push_back({number, std::string(line)});
    start = end + 1;
  }
}

Text Text::read(const std::filesystem::path& path) { return {input_name(path), read_file(path)}; }

std::string Text::place(const Line& line) const { return fmt::format("{}, line {}", name_, line.number); }

InputError Text::error(const Line& line, const std::string& cause) const {
  return InputError{place(line) + ": " + cause};
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with(little_endian_mark)) return from_utf16(bytes.substr(2), std::endian::little);
  if (bytes.starts_with(big_endian_mark)) return from_utf16(bytes.substr(2), std::endian::big);
  // With no mark, UTF-16 shows by the zero half of its first letter.
  if (bytes.size() >= 2 && bytes.size() % 2 == 0 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
    return from_utf16(bytes, bytes[1] == '\0' ? std::endian::little : std::endian::big);
  }
  if (bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
  if (is_utf8(bytes)) return std::string(bytes);
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); ++at) append_utf8(text, byte_at(bytes, at));
  return text;
}

bool is_utf8(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size();) {
    const auto lead = static_cast<unsigned char>(bytes[at++]);
    if (lead < 0x80) continue;
    const int more = std::countl_one(lead) - 1;
    if (more < 1 || more > 3 || at + more > bytes.size()) return false;
    char32_t code = lead & (0x3FU >> more);
    for (const std::size_t end = at + more; at < end; ++at) {
      if ((byte_at(bytes, at) & 0xC0) != 0x80) return false;
      code = code << 6 | (byte_at(bytes, at) & 0x3F);
    }
    if (continuation_bytes(code) != more || is_surrogate(code) || code > 0x10FFFF) return false;
  }
  return true;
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
