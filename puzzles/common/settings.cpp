// Looking up a method's parameters.
#include "puzzles/common/settings.h"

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

double Settings::number(std::string_view name) const { return find<double>(*this, name, "number"); }

const std::string& Settings::word(std::string_view name) const { return find<std::string>(*this, name, "word"); }

}  // namespace evo
