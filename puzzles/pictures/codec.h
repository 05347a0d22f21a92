// The functions of the module that holds OpenCV. It is loaded only when a picture file is needed: on Debian OpenCV
// brings in 140 libraries, which would add a fifth of a second to the start of every command.
#pragma once

#include <optional>
#include <string_view>

#include "puzzles/pictures/picture.h"

namespace evo {

// A failure is an empty result, or a std::exception that gives the cause.
struct Codec {
  std::optional<Picture> (*decode)(std::string_view bytes);
  bool (*can_encode)(const std::string& extension);
  std::optional<std::string> (*encode)(const Picture& picture, const std::string& extension);
  Picture (*resize)(const Picture& picture, Size size);
};

}  // namespace evo

extern "C" [[gnu::visibility("default")]] const evo::Codec evopuzzle_codec;
