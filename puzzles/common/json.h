// Reading JSON, whether the program stored it or a person edited it. All of this throws InputError, with the cause
// alone unless it is given a path.
#pragma once

#include <nlohmann/json.hpp>
#include <utility>

#include "puzzles/common/files.h"
#include "puzzles/common/text.h"

namespace evo {

using Json = nlohmann::ordered_json;

// Takes any encoding, comments and a code fence, and 7.0 as 7. Refuses a repeated key, and nesting or an object
// past the limits.
Json parse_json(std::string_view bytes);

// Whether the first thing that is not a comment opens an object.
bool looks_like_json(std::string_view bytes);

// The library's message, less its code.
std::string cause_of(const Json::exception& error);

// Returns what `read` makes of the JSON. It may leave a missing field, or one of the wrong type, to the library.
template <class Read>
auto read_json(std::string_view bytes, Read read) {
  try {
    return read(parse_json(bytes));
  } catch (const Json::exception& error) {
    throw InputError("it is damaged: " + cause_of(error));
  }
}

template <class Read>
auto read_json_file(const std::filesystem::path& path, Read read, std::size_t most_bytes = limits::small_file) {
  const std::string bytes = read_file(path, most_bytes);
  return in_context(input_name(path), [&] { return read_json(bytes, read); });
}

// Refuses a format version that this program does not read.
void check_version(const Json& version, int newest);

// The library converts any number to any other without a word. These refuse one that would change.
void require_whole_numbers(const Json& json);

template <class Integer>
Integer whole(const Json& number) {
  const bool fits = number.is_number_unsigned()
                        ? std::in_range<Integer>(number.get<std::uint64_t>())
                        : number.is_number_integer() && std::in_range<Integer>(number.get<std::int64_t>());
  if (!fits) throw InputError(number.dump() + " is not a whole number in range");
  return number.get<Integer>();
}

}  // namespace evo
