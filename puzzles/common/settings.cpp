// Checking and looking up a method's parameters.
#include "puzzles/common/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzles/common/errors.h"

namespace evo {
namespace {

template <class T>
const T& find(const Settings& settings, std::string_view name, const char* kind) {
  const auto entry = settings.parameters.find(name);
  const T* value = entry == settings.parameters.end() ? nullptr : std::get_if<T>(&entry->second);
  if (value == nullptr) {
    throw InputError("method '" + settings.method + "' needs a " + kind + " for --" + std::string(name));
  }
  return *value;
}

}  // namespace

void Parameter::check(const Value& value) const {
  const auto* word = std::get_if<std::string>(&value);
  const auto* number = std::get_if<double>(&value);
  const std::string given = std::visit([](const auto& either) { return fmt::format("'{}'", either); }, value);
  if (!choices.empty()) {
    if (word != nullptr && std::ranges::find(choices, *word) != choices.end()) return;
    throw InputError(fmt::format("{} is not one of {}", given, fmt::join(choices, ", ")));
  }
  if (number != nullptr && *number >= least && *number <= most && (!whole || *number == std::floor(*number)))
    return;
  throw InputError(fmt::format("{} is not a {}number from {} to {}", given, whole ? "whole " : "", least, most));
}

double Settings::number(std::string_view name) const { return find<double>(*this, name, "number"); }

const std::string& Settings::word(std::string_view name) const { return find<std::string>(*this, name, "word"); }

}  // namespace evo
