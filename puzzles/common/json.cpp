// A pass that checks JSON and keeps nothing, before the library builds it.
#include "puzzles/common/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace evo {
namespace {

// The library copies and prints by recursion, finds a key by a linear search, and lets a repeated one replace the
// first. So depth and keys are checked here, and throw; a fault of syntax is kept.
class JsonChecker final : public Json::json_sax_t {
 public:
  explicit JsonChecker(std::string_view text) : text_(text) {
    Json::sax_parse(text, this, Json::input_format_t::json, true, true);
  }

  [[nodiscard]] const std::string& fault() const { return fault_; }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(std::int64_t /*value*/) override { return true; }
  bool number_unsigned(std::uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*written*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(Json::binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(std::string& name) override {
    if (!keys_.back().insert(name).second) throw InputError(Json(name).dump() + " is given twice");
    if (keys_.back().size() <= limits::json_keys) return true;
    throw InputError(fmt::format("an object has more keys than the limit of {}", limits::json_keys));
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const Json::exception& error) override {
    constexpr int overflow = 406;
    const std::string_view before = text_.substr(0, std::max<std::size_t>(bytes_read, 1) - 1);
    const std::string value = lower_case(trimmed(text_.substr(before.find_last_of(":,[") + 1, 64), " \t\r\n-"));
    const char* cause = "this is not JSON; check the commas, quotes and brackets";
    if (bytes_read > text_.size()) cause = "the JSON is cut short";
    if (value.starts_with("nan") || value.starts_with("inf")) cause = "a number must be finite";
    if (error.id == overflow) cause = "a number is too large";
    fault_ = fmt::format("line {}: {}", std::ranges::count(before, '\n') + 1, cause);
    return false;
  }

 private:
  bool enter() {
    keys_.emplace_back();
    if (keys_.size() <= limits::json_depth) return true;
    throw InputError(fmt::format("the JSON is nested deeper than the limit of {}", limits::json_depth));
  }

  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::string_view text_;
  std::vector<std::set<std::string>> keys_;  // of each open object or array
  std::string fault_;
};

// As a text is read: without fences, `#` comments, odd spaces and curly quotes. Lines keep their numbers.
std::string tidied(std::string_view bytes) {
  const Text text("it", bytes, {.longest_line = limits::large_file, .look_alikes = LookAlikes::kept});
  std::string tidy;
  for (std::size_t number = 1; const Line& line : text.lines()) {
    tidy.append(line.number - std::exchange(number, line.number), '\n');
    tidy += line.text;
  }
  return tidy;
}

void make_whole_numbers_integers(Json& json) {
  constexpr double exact_integers = 0x1p53;
  if (json.is_structured()) std::for_each(json.begin(), json.end(), make_whole_numbers_integers);
  if (!json.is_number_float()) return;
  const double number = json;
  if (number != std::floor(number) || std::abs(number) > exact_integers) return;
  json = number < 0 ? Json(static_cast<std::int64_t>(number)) : Json(static_cast<std::uint64_t>(number));
}

}  // namespace

Json parse_json(std::string_view bytes) {
  std::string text = to_utf8(bytes);
  if (!JsonChecker(text).fault().empty()) {
    text = tidied(text);
    if (const JsonChecker second(text); !second.fault().empty()) throw InputError(second.fault());
  }
  Json json = Json::parse(std::string_view(text), nullptr, true, true);
  make_whole_numbers_integers(json);
  return json;
}

bool looks_like_json(std::string_view bytes) {
  constexpr std::size_t enough = 4096;
  const std::string tidy = tidied(to_utf8(bytes).substr(0, enough));
  const std::string_view first = trimmed(tidy, " \t\n");
  return first.starts_with('{') || first.starts_with("/*");
}

std::string cause_of(const Json::exception& error) {
  const std::string_view message = error.what();
  return std::string(message.substr(message.find(' ') + 1));
}

void check_version(const Json& version, int newest) {
  if (!version.is_number_integer() || version < 1) throw InputError("'version' needs a whole number from 1");
  if (version <= newest) return;
  throw InputError(
      fmt::format("it has format version {}, and this evopuzzle reads up to {}; use a newer evopuzzle",
                  version.dump(), newest));
}

void require_whole_numbers(const Json& json) {
  if (json.is_structured()) std::for_each(json.begin(), json.end(), require_whole_numbers);
  if (json.is_number_float()) throw InputError(json.dump() + " is not a whole number in range");
}

}  // namespace evo
