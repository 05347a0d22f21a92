// Tiles as a folder of picture files, on a disk or in an archive.
#pragma once

#include <filesystem>

#include "puzzles/jigsaw/tiles.h"
#include "puzzles/pictures/codec.h"

namespace evo::jigsaw {

struct Folder {
  Tiles tiles;                       // in the natural order of their names, with no grid unless they are ragged
  std::vector<std::string> skipped;  // each stray file's path, and why it is no tile
  std::vector<std::filesystem::path> files;  // the tiles' paths
  std::array<std::vector<int>, 2> last{};    // by axis, the smaller tiles of the last column and of the last row
};

// The tiles are the pictures of the commonest size, all given the widest of their formats. Unless they are
// `turned`, so are smaller ones that make up a last column or row; those are filled out to the same size. Where a
// folder has no two such pictures and just one folder within it, as unzipping leaves, they are looked for there.
// Throws InputError.
Folder read_folder(const std::filesystem::path& path, bool turned = false);
Folder read_folder(const Archive& archive, const std::filesystem::path& name, bool turned = false);

// A folder may have strays beside its tiles, and a Mac's zip has a hidden file for each.
inline constexpr std::size_t most_files = 2 * Grid::most_pieces + 1000;

// Writes a PNG for each piece. The folder must be new or empty; check_fresh_folder() throws InputError otherwise.
void check_fresh_folder(const std::filesystem::path& path);
void write_folder(const std::filesystem::path& path, const Tiles& tiles);

// As a file manager sorts: "2.png" before "10.png".
bool naturally_before(std::string_view one, std::string_view other);

}  // namespace evo::jigsaw
