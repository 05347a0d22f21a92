// Pictures as files. All but pictures_available() throw InputError in a build without OpenCV.
#pragma once

#include <filesystem>
#include <string_view>

#include "puzzles/pictures/picture.h"

namespace evo {

bool pictures_available();
void require_pictures();

// Throws InputError.
Picture read_picture(const std::filesystem::path& path);

// Throws InputError unless the path's extension names a format that can be written. A stream gets PNG.
void check_picture_format(const std::filesystem::path& path);

// `extension` is in either case, such as ".png"; none means PNG.
std::string encode_picture(const Picture& picture, std::string_view extension);

// The picture, scaled down if either side is over `longest`.
Picture shrink_picture(const Picture& picture, int longest);

}  // namespace evo
