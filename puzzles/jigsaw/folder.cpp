// Telling tiles from the other files that folders gather.
#include "puzzles/jigsaw/folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "puzzles/common/errors.h"
#include "puzzles/common/files.h"
#include "puzzles/common/text.h"
#include "puzzles/pictures/picture_files.h"

namespace evo::jigsaw {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files = Grid::most_pieces + 1000;

// Lower case, with every number padded to one width.
std::string sort_key(std::string_view name) {
  constexpr std::size_t number_width = 32;
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789"), name.size());
    if (digits > 0) key.append(number_width - std::min(digits, number_width), '0');
    key += name.substr(0, std::max<std::size_t>(digits, 1));
    name.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return lower_case(key);
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    names.push_back(entry->path().filename());
    if (names.size() > most_files) {
      throw InputError(
          fmt::format("{}: it has more files than the limit of {} tiles", folder.string(), Grid::most_pieces));
    }
  }
  if (error) throw InputError(fmt::format("{}: cannot be read: {}", folder.string(), error.message()));
  std::ranges::sort(names, naturally_before);
  return names;
}

Picture read_tile(const fs::path& path) {
  std::error_code ignored;
  if (path.filename().string().starts_with('.')) throw InputError(path.string() + ": it is hidden");
  if (!fs::is_regular_file(path, ignored)) throw InputError(path.string() + ": it is not a file");
  return read_picture(path);
}

}  // namespace

bool naturally_before(std::string_view one, std::string_view other) {
  return std::pair(sort_key(one), one) < std::pair(sort_key(other), other);
}

Folder read_folder(const fs::path& path) {
  require_pictures();
  Folder folder;
  std::vector<std::pair<std::string, Picture>> pictures;
  std::map<std::pair<int, int>, int> sizes;
  for (std::size_t pixels = 0; const std::string& name : names_in(path)) {
    try {
      const Size size = pictures.emplace_back(name, read_tile(path / name)).second.size;
      ++sizes[{size.width, size.height}];
      pixels += static_cast<std::size_t>(size.width) * size.height;
    } catch (const InputError& error) {
      folder.skipped.emplace_back(error.what());
    }
    if (pixels > limits::pixels) {
      throw InputError(fmt::format("{}: its pictures have more pixels than the limit of {} million", path.string(),
                                   limits::pixels / 1'000'000));
    }
  }
  const auto commonest = std::ranges::max_element(sizes, {}, [](const auto& size) { return size.second; });
  if (commonest == sizes.end() || commonest->second < 2) {
    throw InputError(path.string() + ": it does not hold two pictures of one size");
  }
  const Size size{commonest->first.first, commonest->first.second};
  PixelFormat widest{1, 8};
  for (auto& [name, picture] : pictures) {
    if (picture.size != size) {
      folder.skipped.push_back(fmt::format("{}: it has {}x{} pixels, and the tiles have {}x{}",
                                           (path / name).string(), picture.size.width, picture.size.height,
                                           size.width, size.height));
      continue;
    }
    widest = {std::max(widest.channels, picture.format.channels), std::max(widest.bits, picture.format.bits)};
    folder.tiles.names.push_back(to_utf8(name));
    folder.tiles.pieces.push_back(std::move(picture));
  }
  for (Picture& piece : folder.tiles.pieces) piece = piece.widened(widest);
  return folder;
}

void check_fresh_folder(const fs::path& path) {
  require_pictures();
  std::error_code ignored;
  if (fs::exists(path, ignored) && !(fs::is_directory(path, ignored) && fs::is_empty(path, ignored))) {
    throw InputError(path.string() + ": the pictures need a new or empty folder");
  }
}

void write_folder(const fs::path& path, const Tiles& tiles) {
  make_folders(path);
  for (int piece = 0; piece < tiles.count(); ++piece) {
    write_file(path / fmt::format("{:05}.png", piece), encode_picture(tiles.pieces[piece], ".png"));
  }
}

}  // namespace evo::jigsaw
