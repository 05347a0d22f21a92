// Decoding, and the plain forms of other characters.
#include "puzzles/common/encoding.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace evo {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view little_endian_mark = "\xFF\xFE";
constexpr std::string_view big_endian_mark = "\xFE\xFF";
constexpr char32_t replacement = 0xFFFD;

struct PlainForm {
  char32_t first, last;
  std::string_view text;
};

constexpr auto always_replaced = std::to_array<PlainForm>({
    {'\r', '\r', "\n"},
    {'\f', '\f', "\n"},
    {0x1A, 0x1A, ""},  // the end of a DOS file
    {0xA0, 0xA0, " "},
    {0x2000, 0x200A, " "},
    {0x200B, 0x200F, ""},
    {0x201C, 0x201E, "\""},
    {0x2028, 0x2029, "\n"},
    {0x202F, 0x202F, " "},
    {0x2060, 0x2060, ""},
    {0x2212, 0x2212, "-"},
    {0xFEFF, 0xFEFF, ""},  // a byte-order mark within a text is where two files were joined
});

constexpr auto look_alike_forms = std::to_array<PlainForm>({
    {0xB7, 0xB7, "."},
    {0x2010, 0x2015, "-"},
    {0x2018, 0x2019, "'"},
    {0x2022, 0x2022, "."},
    {0x2026, 0x2026, "..."},
    {0x25A1, 0x25A1, "."},  // an empty square
    {0x3000, 0x3000, " "},
});

constexpr char32_t full_width_offset = 0xFEE0;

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

// Removes a character from the front of valid UTF-8.
char32_t take_code(std::string_view& text) {
  const int length = std::max(std::countl_one(static_cast<unsigned char>(text.front())), 1);
  char32_t code = byte_at(text, 0) & (0xFFU >> length);
  for (int at = 1; at < length; ++at) code = code << 6 | (byte_at(text, at) & 0x3F);
  text.remove_prefix(length);
  return code;
}

const PlainForm* form_of(char32_t code, std::span<const PlainForm> forms) {
  const auto form =
      std::ranges::find_if(forms, [&](const PlainForm& each) { return code >= each.first && code <= each.last; });
  return form == forms.end() ? nullptr : &*form;
}

void append_plain(std::string& text, char32_t code, LookAlikes look_alikes) {
  const PlainForm* form = form_of(code, always_replaced);
  if (form == nullptr && look_alikes == LookAlikes::replaced) {
    form = form_of(code, look_alike_forms);
    if (code >= full_width_offset + '!' && code <= full_width_offset + '~') code -= full_width_offset;
  }
  form != nullptr ? void(text += form->text) : append_utf8(text, code);
}

// The length of what a text starts with that stands for nothing: a colour code, or the first half of a CRLF.
std::size_t idle_length(std::string_view text) {
  if (!text.starts_with("\x1B[")) return text.starts_with("\r\n") ? 1 : 0;
  const std::size_t end = text.find_first_not_of("0123456789;", 2);
  return end < text.size() && text[end] == 'm' ? end + 1 : 0;
}

}  // namespace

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

std::string to_plain_utf8(std::string_view bytes, LookAlikes look_alikes) {
  const std::string decoded = to_utf8(bytes);
  std::string_view text = decoded;
  const auto is_ordinary = [](char letter) { return (letter >= ' ' && letter <= '~') || letter == '\n'; };
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    if (const std::size_t ordinary = std::ranges::find_if_not(text, is_ordinary) - text.begin(); ordinary != 0) {
      result += text.substr(0, ordinary);
      text.remove_prefix(ordinary);
    } else if (const std::size_t idle = idle_length(text); idle != 0) {
      text.remove_prefix(idle);
    } else {
      append_plain(result, take_code(text), look_alikes);
    }
  }
  return result;
}

}  // namespace evo
