// Pictures as files. In a build without OpenCV they throw InputError, unless use_codec() has given another.
#pragma once

#include <filesystem>
#include <string_view>

#include "puzzles/pictures/codec.h"

namespace evo {

// In place of OpenCV's, and before any picture is read or written. It must last as long as the process.
void use_codec(const Codec& codec);

bool pictures_available();
void require_pictures();

// These throw InputError, which calls the bytes by `name`.
Picture read_picture(const std::filesystem::path& path);
Picture decode_picture(std::string_view bytes, const std::string& name);

// The files of a zip, a tar or a tar.gz; nothing if the bytes are none of those.
std::optional<Archive> unpack(std::string_view bytes, const std::string& name, std::size_t most_files);

// Throws InputError unless the path's extension names a format that can be written. A stream gets PNG.
void check_picture_format(const std::filesystem::path& path);

// `extension` is in either case, such as ".png"; none means PNG.
std::string encode_picture(const Picture& picture, std::string_view extension);

// The picture, scaled down if either side is over `longest`.
Picture shrink_picture(const Picture& picture, int longest);

// On a picture of three 8-bit channels.
void paint(Picture& picture, const Scene& scene);

}  // namespace evo
