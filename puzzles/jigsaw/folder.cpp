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

// A disk or an archive.
struct FileTree {
  std::function<std::map<std::string, bool>(const fs::path&)> list;  // each name, and whether it is a folder's
  std::function<Picture(const fs::path&)> read;
};

std::map<std::string, bool> names_on_disk(const fs::path& folder) {
  std::map<std::string, bool> names;
  std::error_code error, ignored;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    names[entry->path().filename()] = entry->is_directory(ignored) && !entry->is_symlink(ignored);
    if (names.size() > most_files) {
      throw InputError(
          fmt::format("{}: it has more files than the limit of {} tiles", folder.string(), Grid::most_pieces));
    }
  }
  if (error) throw InputError(fmt::format("{}: cannot be read: {}", folder.string(), error.message()));
  return names;
}

Picture tile_on_disk(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored))
    throw InputError(path.string() + ": it is not a file");
  return read_picture(path);
}

// All of a folder's pictures, whatever their sizes. `inner` gains its folders.
Folder pictures_in(const FileTree& tree, const fs::path& path, std::vector<std::string>& inner) {
  const std::map<std::string, bool> listed = tree.list(path);
  std::vector<std::pair<std::string, bool>> names(listed.begin(), listed.end());
  std::ranges::sort(names, naturally_before, [](const auto& entry) { return std::string_view(entry.first); });
  Folder folder;
  for (std::size_t pixels = 0; const auto& [name, is_folder] : names) {
    try {
      if (name.starts_with('.') || name == "__MACOSX") throw InputError((path / name).string() + ": it is hidden");
      if (is_folder) {
        inner.push_back(name);
        throw InputError((path / name).string() + ": it is not a file");
      }
      const Size size = folder.tiles.pieces.emplace_back(tree.read(path / name)).size;
      folder.files.push_back(path / name);
      pixels += static_cast<std::size_t>(size.width) * size.height;
    } catch (const InputError& error) {
      folder.skipped.emplace_back(error.what());
    }
    if (pixels > limits::pixels) {
      throw InputError(fmt::format("{}: its pictures have more pixels than the limit of {} million", path.string(),
                                   limits::pixels / 1'000'000));
    }
  }
  return folder;
}

using SizeCounts = std::map<std::pair<int, int>, int>;

// The size of the last column's and the last row's tiles, which is a whole tile's where they are not cut short.
struct Ragged {
  Size last;
  Grid grid{};
};

Ragged ragged_edges(const SizeCounts& sizes, Size whole) {
  Ragged ragged{whole};
  int right = 0, bottom = 0;
  for (const auto& [size, count] : sizes) {
    if (size.second == whole.height && size.first < whole.width && count > right)
      std::tie(ragged.last.width, right) = std::tie(size.first, count);
    if (size.first == whole.width && size.second < whole.height && count > bottom)
      std::tie(ragged.last.height, bottom) = std::tie(size.second, count);
  }
  const int full = sizes.at({whole.width, whole.height});
  const auto corner = sizes.find({ragged.last.width, ragged.last.height});
  if (right * bottom == full && corner != sizes.end() && corner->second == 1)
    return {ragged.last, {bottom + 1, right + 1}};
  if (right > 1 && bottom == 0 && full % right == 0) return {ragged.last, {full / right + 1, right}};
  if (bottom > 1 && right == 0 && full % bottom == 0) return {ragged.last, {bottom, full / bottom + 1}};
  return {whole};
}

Folder tiles_in(const FileTree& tree, const fs::path& path, bool turned, int depth = 0) {
  constexpr int deepest = 16;
  std::vector<std::string> inner;
  Folder all = pictures_in(tree, path, inner);
  SizeCounts sizes;
  for (const Picture& picture : all.tiles.pieces) ++sizes[{picture.size.width, picture.size.height}];
  const auto commonest =
      std::ranges::max_element(sizes, {}, [](const auto& size) { return std::pair(size.second, size.first); });
  if (commonest == sizes.end() || commonest->second < 2) {
    if (inner.size() == 1 && depth < deepest) return tiles_in(tree, path / inner.front(), turned, depth + 1);
    throw InputError(
        fmt::format("{}: it does not hold two pictures of one size{}", path.string(),
                    inner.size() > 1 ? fmt::format(", but {} folders; give just one", inner.size()) : ""));
  }
  const Size size{commonest->first.first, commonest->first.second};
  Folder folder{{}, std::move(all.skipped), {}};
  const auto [last, grid] = turned ? Ragged{size} : ragged_edges(sizes, size);
  folder.tiles.grid = grid;
  if (last != size)
    folder.tiles.whole = {(grid.columns - 1) * size.width + last.width,
                          (grid.rows - 1) * size.height + last.height};
  PixelFormat widest{1, 8};
  for (std::size_t index = 0; Picture& picture : all.tiles.pieces) {
    const fs::path& file = all.files[index++];
    const auto [width, height] = picture.size;
    if ((width != size.width && width != last.width) || (height != size.height && height != last.height)) {
      folder.skipped.push_back(fmt::format("{}: it has {}x{} pixels, and the tiles have {}x{}", file.string(),
                                           width, height, size.width, size.height));
      continue;
    }
    widest = {std::max(widest.channels, picture.format.channels), std::max(widest.bits, picture.format.bits)};
    if (width != size.width) folder.last[east].push_back(folder.tiles.count());
    if (height != size.height) folder.last[south].push_back(folder.tiles.count());
    folder.files.push_back(file);
    folder.tiles.names.push_back(to_utf8(file.filename().native()));
    folder.tiles.pieces.push_back(std::move(picture));
  }
  for (Picture& piece : folder.tiles.pieces) piece = fitted(piece.widened(widest), size);
  return folder;
}

}  // namespace

bool naturally_before(std::string_view one, std::string_view other) {
  return std::pair(sort_key(one), one) < std::pair(sort_key(other), other);
}

Folder read_folder(const fs::path& path, bool turned) {
  require_pictures();
  return tiles_in({names_on_disk, tile_on_disk}, path, turned);
}

Folder read_folder(const Archive& archive, const fs::path& name, bool turned) {
  std::map<fs::path, std::string_view> files;
  for (const auto& [path, bytes] : archive)
    files[name / fs::path(path).lexically_normal().relative_path()] = bytes;
  const auto list = [&](const fs::path& folder) {
    std::map<std::string, bool> names;
    for (const auto& [path, bytes] : files) {
      const auto [outer, rest] = std::mismatch(folder.begin(), folder.end(), path.begin(), path.end());
      if (outer == folder.end() && rest != path.end() && !rest->empty())
        names[*rest] |= std::next(rest) != path.end();
    }
    return names;
  };
  return tiles_in({list, [&](const fs::path& path) { return decode_picture(files.at(path), path); }}, name,
                  turned);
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
