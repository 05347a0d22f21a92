// The spellings of counts, times and sizes.
#include "host/commands/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "puzzles/common/errors.h"
#include "puzzles/common/text.h"

namespace evo {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view numerals = "0123456789.";

struct Unit {
  std::string_view name;
  double size;
};

constexpr std::array<Unit, 3> multiples{{{"k", 1e3}, {"m", 1e6}, {"g", 1e9}}};

// Any beginning of a name will do, so minutes come before milliseconds.
constexpr std::array<Unit, 10> time_units{{{"seconds", 1},
                                           {"secs", 1},
                                           {"minutes", 60},
                                           {"mins", 60},
                                           {"hours", 3600},
                                           {"hrs", 3600},
                                           {"days", 86400},
                                           {"ms", 1e-3},
                                           {"milliseconds", 1e-3},
                                           {"weeks", 604800}}};

// "20,000" and "20 000" lose their marks, but "2,5" keeps its comma, and is then no number.
std::string ungrouped(std::string_view text) {
  constexpr std::size_t group = 4;  // a mark and three digits
  std::string digits(text);
  const std::size_t end = std::min(digits.find('.'), digits.size());
  if (digits.starts_with('0') || digits.starts_with("-0")) return digits;
  for (std::size_t back = group; back < end; back += group) {
    if (std::string_view(",_' ").find(digits[end - back]) == npos) break;
    digits.erase(end - back, 1);
  }
  return digits;
}

std::optional<std::uint64_t> count_in(std::string text) {
  if (text.ends_with(".0")) text.resize(text.size() - 2);
  if (const auto exact = parse<std::uint64_t>(text)) return exact;
  const auto* multiple =
      std::ranges::find_if(multiples, [&](const Unit& unit) { return text.ends_with(unit.name); });
  if (multiple != multiples.end()) text.pop_back();
  const double number = parse<double>(text).value_or(-1) * (multiple == multiples.end() ? 1 : multiple->size);
  const double whole = std::round(number);
  if (number < 0 || number >= 0x1p64 || std::abs(number - whole) > whole * 1e-15) return std::nullopt;
  return static_cast<std::uint64_t>(whole);
}

// "1:30:00". Two parts could be hours and minutes, or minutes and seconds.
std::optional<double> clock_time(std::string_view text) {
  if (std::ranges::count(text, ':') != 2) return std::nullopt;
  const std::size_t first = text.find(':');
  const std::size_t last = text.rfind(':');
  const auto hours = parse<std::uint32_t>(text.substr(0, first));
  const auto minutes = parse<std::uint32_t>(text.substr(first + 1, last - first - 1));
  const auto seconds = parse<std::uint32_t>(text.substr(last + 1));
  if (!hours || !minutes || !seconds) return std::nullopt;
  return *hours * 3600.0 + *minutes * 60.0 + *seconds;
}

// "1h 30m"
std::optional<double> time_in_units(std::string_view text) {
  std::optional<double> seconds;
  const auto take = [&](std::size_t length) {
    const std::string_view part = text.substr(0, length);
    text.remove_prefix(part.size());
    return trimmed(part);
  };
  while (!text.empty()) {
    const auto amount = parse<double>(take(text.find_first_not_of(numerals)));
    const std::string_view name = take(text.find_first_of(numerals));
    const auto* unit =
        std::ranges::find_if(time_units, [&](const Unit& each) { return each.name.starts_with(name); });
    if (!amount || name.empty() || unit == time_units.end()) return std::nullopt;
    seconds = seconds.value_or(0) + *amount * unit->size;
  }
  return seconds;
}

}  // namespace

std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  if (text.size() > 4 && text.ends_with(".000")) {
    throw InputError(fmt::format("the point in '{}' could mark thousands or decimals; leave it out", text));
  }
  const std::optional<std::uint64_t> count = count_in(lower_case(ungrouped(text)));
  if (count && *count >= least && *count <= most) return *count;
  const bool unbounded = most == std::numeric_limits<std::uint64_t>::max();
  throw InputError(fmt::format("'{}' is not a whole number from {} to {}", text, least,
                               unbounded ? "2^64 - 1" : std::to_string(most)));
}

double read_number(std::string_view text) {
  if (const auto number = parse<double>(ungrouped(text))) return *number;
  throw InputError(
      fmt::format("'{}' is not a number{}", text, text.find(',') == npos ? "" : "; write decimals with a point"));
}

double read_seconds(std::string_view text) {
  constexpr double longest = 1e12;
  for (const auto& seconds : {parse<double>(text), clock_time(text), time_in_units(lower_case(text))}) {
    if (seconds && *seconds >= 0 && *seconds <= longest) return *seconds;
  }
  throw InputError(fmt::format("'{}' is not a time such as 90s, 10m, 1.5h, 1h30m or 1:30:00", text));
}

bool read_switch(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  throw InputError(fmt::format("'{}' is neither true nor false", text));
}

Extent read_extent(std::string_view text, std::uint32_t most) {
  std::string sides = lower_case(text);
  constexpr std::string_view times = "\u00D7";
  if (const std::size_t at = sides.find(times); at != npos) sides.replace(at, times.size(), "x");
  const std::size_t cross = sides.find('x');
  const auto width = parse<std::uint32_t>(trimmed(sides.substr(0, cross)));
  const auto height = cross == npos ? width : parse<std::uint32_t>(trimmed(sides.substr(cross + 1)));
  if (!width || !height || std::min(*width, *height) < 1 || std::max(*width, *height) > most) {
    throw InputError(fmt::format("'{}' is not a size such as 16 or 16x12, with sides from 1 to {}", text, most));
  }
  return {*width, *height};
}

}  // namespace evo
