// From a user's files to an instance, finding whatever they leave unsaid.
#pragma once

#include "puzzles/jigsaw/instance.h"

namespace evo::jigsaw {

struct Source {
  std::optional<Size> piece;
  std::optional<Size> grid;
  bool rotate = false;
  std::filesystem::path key;
  std::filesystem::path hints;
  std::vector<std::filesystem::path> outputs{};  // which no tile of a folder may be
  bool mirror = false;
  std::optional<int> trim{};
  std::optional<int> gap{};
  std::filesystem::path reference{};
  std::vector<Picture>
      in_memory{};  // the picture, or its tiles, all of one size and format; the path then only names it
};

using Warn = std::function<void(std::string_view line)>;

// `path` is a picture, or a folder or an archive of tiles. `warn` hears of guesses, margins and skipped files.
// Throws InputError.
Instance read_instance(const std::filesystem::path& path, const Source& source, int threads, const Warn& warn);

// The same for the tiles of so many pictures, or with 0 of as many as are found. Tiles that have no file's name
// are named by their numbers in the bag.
std::vector<Instance> read_bag(const std::filesystem::path& path, int pictures, const Source& source, int threads,
                               const Warn& warn);

}  // namespace evo::jigsaw
