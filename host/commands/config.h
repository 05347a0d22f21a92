// Options from a file: a name and a value on each line, or the JSON of an earlier run's settings.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace evo {

struct ConfigEntry {
  std::string name;   // one of the known ones
  std::string value;  // empty if there is none, as for a flag
  std::string place;  // the file and the line, for messages
};

// `known` are the options' long names, without their dashes. Throws InputError for any other, or for a repeat.
std::vector<ConfigEntry> read_config(const std::filesystem::path& file, const std::vector<std::string>& known);

// The known word that this is likely a slip for.
std::optional<std::string> likely_meant(std::string_view word, const std::vector<std::string>& known);

}  // namespace evo
