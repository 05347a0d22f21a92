// Finding the codec module, and naming the file in its errors.
#include "puzzles/pictures/picture_files.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "kernels/device/device.h"
#include "puzzles/common/files.h"
#include "puzzles/common/text.h"

namespace evo {
namespace {

struct Module {
  const Codec* codec = nullptr;
#if defined(EVO_HAS_CODEC)
  std::string why_not = "libevopuzzle_opencv.so is missing; copy it from the build to the program's folder";
#elif defined(EVO_WANTS_CODEC)
  std::string why_not = "CMake found no OpenCV for this build; scripts/demo installs it, and builds again";
#else
  std::string why_not = "this build has EVOPUZZLE_PICTURES off; turn it on, and build again";
#endif
};

// It lies beside the program in a build tree, and under lib once installed.
Module load_module() {
  // OpenCV reads these as it loads, and then holds each file's header to them before taking any memory.
  setenv("OPENCV_IO_MAX_IMAGE_PIXELS", std::to_string(limits::pixels).c_str(), 1);
  setenv("OPENCV_IO_MAX_IMAGE_WIDTH", std::to_string(limits::picture_side).c_str(), 1);
  setenv("OPENCV_IO_MAX_IMAGE_HEIGHT", std::to_string(limits::picture_side).c_str(), 1);
  Module module;
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  for (const char* place : {".", "../lib/evopuzzle"}) {
    const std::filesystem::path path = folder / place / "libevopuzzle_opencv.so";
    if (!exists(path, ignored)) continue;
    void* const library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    module.codec = library == nullptr ? nullptr : static_cast<const Codec*>(dlsym(library, "evopuzzle_codec"));
    if (module.codec != nullptr) break;
    if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
      throw std::runtime_error(fmt::format("cannot load OpenCV within the {} that ulimit -v allows: {}",
                                           readable_bytes(space.rlim_cur), dlerror()));
    }
    module.why_not =
        fmt::format("{} needs the OpenCV that it was built with: {}", path.filename().string(), dlerror());
  }
  return module;
}

const Codec* other_codec = nullptr;

const Module& module() {
  static const Module loaded = other_codec != nullptr ? Module{other_codec} : load_module();
  return loaded;
}

const Codec& codec() {
  if (module().codec == nullptr) throw InputError("cannot read or write pictures: " + module().why_not);
  return *module().codec;
}

std::string format_named_by(std::string_view extension) {
  return extension.empty() ? ".png" : lower_case(extension);
}

// OpenCV fills in the rest of a cut JPEG, and says nothing. So walk its segments, which may hold whole thumbnails,
// as far as the first scan, and look for the end marker after that.
bool is_cut_jpeg(std::string_view bytes) {
  if (!bytes.starts_with("\xFF\xD8")) return false;
  const auto byte = [&](std::size_t at) -> std::size_t { return static_cast<std::uint8_t>(bytes[at]); };
  std::size_t at = 2;
  while (at + 4 <= bytes.size() && byte(at) == 0xFF && byte(at + 1) != 0xDA) {
    at += byte(at + 1) == 0xFF ? 1 : 2 + (byte(at + 2) << 8 | byte(at + 3));
  }
  return bytes.find("\xFF\xD9", at) == std::string_view::npos;
}

// libpng has the same limit, and calls a picture past it damaged.
bool is_overlong_png(std::string_view bytes) {
  constexpr std::size_t sides_at = 16;
  std::array<std::uint32_t, 2> sides{};
  if (!bytes.starts_with("\x89PNG") || bytes.size() < sides_at + sizeof sides) return false;
  std::memcpy(sides.data(), bytes.data() + sides_at, sizeof sides);
  return std::max(ntohl(sides[0]), ntohl(sides[1])) > limits::picture_side;
}

}  // namespace

void use_codec(const Codec& codec) { other_codec = &codec; }

bool pictures_available() { return module().codec != nullptr; }

void require_pictures() { codec(); }

Picture read_picture(const std::filesystem::path& path) {
  return decode_picture(read_file(path), input_name(path));
}

Picture decode_picture(std::string_view bytes, const std::string& name) {
  const auto unreadable = [&](std::string_view cause) {
    return InputError(fmt::format("{}: cannot be read as a picture: {}", name, cause));
  };
  const std::string too_large = fmt::format(
      "its size is past the limit of {} million pixels, and a million on a side", limits::pixels / 1'000'000);
  if (bytes.empty()) throw unreadable("it is empty");
  if (is_cut_jpeg(bytes)) throw unreadable("the JPEG is cut short");
  if (is_overlong_png(bytes)) throw unreadable(too_large);
  const auto decode = codec().decode;
  std::optional<Picture> picture;
  try {
    picture = decode(bytes);
  } catch (const std::runtime_error& error) {
    throw unreadable(std::strstr(error.what(), "CV_IO_MAX_IMAGE") != nullptr ? too_large : error.what());
  }
  if (!picture) throw unreadable("it is damaged, or not PNG, JPEG, TIFF, WebP, BMP or PNM");
  return std::move(*picture);
}

std::optional<Archive> unpack(std::string_view bytes, const std::string& name, std::size_t most_files) {
  const auto unpack = codec().unpack;
  try {
    return bytes.empty() ? std::nullopt : unpack(bytes, most_files, limits::large_file);
  } catch (const std::length_error&) {
    throw InputError(fmt::format("{}: it unpacks to more than the limit of {} files, or of {}", name, most_files,
                                 readable_bytes(limits::large_file)));
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("{}: cannot be unpacked: {}", name, error.what()));
  }
}

void check_picture_format(const std::filesystem::path& path) {
  const std::string extension = path.extension();
  if ((extension.empty() && !is_stream(path)) || !codec().can_encode(format_named_by(extension))) {
    throw InputError(path.string() + ": the name does not end in a picture format, such as .png or .jpg");
  }
}

std::string encode_picture(const Picture& picture, std::string_view extension) {
  const std::string format = format_named_by(extension);
  const auto encode = codec().encode;
  std::string cause = "the format cannot hold it";
  try {
    if (std::optional<std::string> bytes = encode(picture, format)) return std::move(*bytes);
  } catch (const std::runtime_error& error) {
    cause = error.what();
  }
  throw InputError(fmt::format("cannot write this {}x{} picture as {}: {}; try .png", picture.size.width,
                               picture.size.height, format, cause));
}

Picture shrink_picture(const Picture& picture, int longest) {
  const std::int64_t side = std::max(picture.size.width, picture.size.height);
  if (side <= longest) return picture;
  const auto scaled = [&](std::int64_t length) { return std::max(1, static_cast<int>(length * longest / side)); };
  return codec().resize(picture, {scaled(picture.size.width), scaled(picture.size.height)});
}

void paint(Picture& picture, const Scene& scene) { codec().paint(picture, scene); }

}  // namespace evo
