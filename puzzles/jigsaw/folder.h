// Tiles as a folder of picture files.
#pragma once

#include <filesystem>

#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

struct Folder {
  Tiles tiles;                       // in the natural order of their names, with no grid yet
  std::vector<std::string> skipped;  // each stray file's path, and why it is no tile
};

// The tiles are the pictures of the commonest size, all given the widest of their formats. Throws InputError.
Folder read_folder(const std::filesystem::path& path);

// Writes a PNG for each piece. The folder must be new or empty; check_fresh_folder() throws InputError otherwise.
void check_fresh_folder(const std::filesystem::path& path);
void write_folder(const std::filesystem::path& path, const Tiles& tiles);

// As a file manager sorts: "2.png" before "10.png".
bool naturally_before(std::string_view one, std::string_view other);

}  // namespace evo::jigsaw
