// The codec module, on OpenCV.
#include <algorithm>
#include <opencv2/core.hpp>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "puzzles/pictures/codec.h"

namespace evo {
namespace {

// OpenCV has no read-only matrix; nothing writes through this one.
cv::Mat view(const Picture& picture) {
  const int type = CV_MAKETYPE(picture.format.bits == 8 ? CV_8U : CV_16U, picture.format.channels);
  return {picture.size.height, picture.size.width, type, const_cast<char*>(picture.pixels.data())};
}

Picture picture_of(const cv::Mat& matrix) {
  const PixelFormat format{matrix.channels(), matrix.depth() == CV_8U ? 8 : 16};
  if ((matrix.depth() != CV_8U && matrix.depth() != CV_16U) || !format.valid()) {
    throw std::runtime_error("its pixels are not grey, RGB or RGBA of 8 or 16 bits");
  }
  Picture picture = Picture::blank({matrix.cols, matrix.rows}, format);
  matrix.copyTo(view(picture));
  return picture;
}

// OpenCV's what() is a line of its own source; `err` is the cause.
template <class Work>
auto with_plain_errors(Work work) {
  cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
  try {
    return work();
  } catch (const cv::Exception& error) {
    throw std::runtime_error("OpenCV says: " + error.err);
  }
}

// EXIF's orientation, from 1 (as stored) to 8, out of a PNG's eXIf chunk.
std::uint32_t png_orientation(std::string_view png) {
  constexpr std::uint32_t orientation_tag = 0x112;
  const auto number = [](std::string_view bytes, std::size_t at, std::size_t size, bool big_endian) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size && at + size <= bytes.size(); ++i) {
      value = value << 8 | static_cast<std::uint8_t>(bytes[at + (big_endian ? i : size - 1 - i)]);
    }
    return value;
  };
  for (std::size_t chunk = 8; chunk + 8 <= png.size(); chunk += std::size_t{12} + number(png, chunk, 4, true)) {
    if (png.substr(chunk + 4, 4) != "eXIf") continue;
    const std::string_view exif = png.substr(chunk + 8, number(png, chunk, 4, true));
    const auto field = [&](std::size_t at, std::size_t size) {
      return number(exif, at, size, exif.starts_with("MM"));
    };
    const std::size_t directory = field(4, 4);
    for (std::size_t entry = 0; entry < field(directory, 2); ++entry) {
      if (field(directory + 2 + 12 * entry, 2) == orientation_tag) return field(directory + 10 + 12 * entry, 2);
    }
  }
  return 1;
}

void orient(cv::Mat& matrix, std::uint32_t orientation) {
  if (orientation < 2 || orientation > 8) return;
  if (orientation >= 5) matrix = matrix.t();
  constexpr std::array flips{1, -1, 0};  // left to right, both ways, top to bottom
  if (const std::uint32_t flip = (orientation - 1) % 4; flip != 0) cv::flip(matrix, matrix, flips[flip - 1]);
}

std::optional<Picture> decode(std::string_view bytes) {
  return with_plain_errors([&]() -> std::optional<Picture> {
    // Only IMREAD_UNCHANGED keeps alpha, and only the others honour EXIF rotation. A JPEG has no alpha.
    const cv::_InputArray file(bytes.data(), static_cast<int>(bytes.size()));
    cv::Mat matrix =
        cv::imdecode(file, bytes.starts_with("\xFF\xD8") ? cv::IMREAD_ANYCOLOR : cv::IMREAD_UNCHANGED);
    if (matrix.empty()) return std::nullopt;
    if (bytes.starts_with("\x89PNG")) orient(matrix, png_orientation(bytes));
    return picture_of(matrix);
  });
}

bool can_encode(const std::string& extension) { return cv::haveImageWriter(extension); }

std::optional<std::string> encode(const Picture& picture, const std::string& extension) {
  return with_plain_errors([&]() -> std::optional<std::string> {
    constexpr std::array deep_formats{".png", ".tif", ".tiff", ".pgm", ".ppm", ".pnm", ".jp2"};
    cv::Mat matrix = view(picture);
    // Left to itself, OpenCV would clip 16 bits to 8 instead of scaling them.
    if (picture.format.bits == 16 && std::ranges::count(deep_formats, extension) == 0) {
      view(picture).convertTo(matrix, CV_8U, 1.0 / 257);
    }
    std::vector<std::uint8_t> bytes;
    if (!cv::imencode(extension, matrix, bytes)) return std::nullopt;
    return std::string(bytes.begin(), bytes.end());
  });
}

Picture resize(const Picture& picture, Size size) {
  cv::Mat resized;
  cv::resize(view(picture), resized, {size.width, size.height}, 0, 0, cv::INTER_AREA);
  return picture_of(resized);
}

}  // namespace
}  // namespace evo

const evo::Codec evopuzzle_codec{evo::decode, evo::can_encode, evo::encode, evo::resize};
