// What the jigsaw's commands share.
#pragma once

#include "host/commands/command.h"
#include "puzzles/jigsaw/reading.h"
#include "puzzles/jigsaw/shuffling.h"

namespace evo::jigsaw {

ValueReader into_size(std::optional<Size>& size, int most = Tiles::largest_side);
int read_pixels(const std::string& text);

void add_source_options(Command& command, Source& source);
void add_damage_options(Command& command, Damage& damage);

// In a folder of results, the file for an input: "a/b.jpg" and "a/b/" are both "b". Empty if `folder` is.
std::filesystem::path file_for(const std::filesystem::path& input, const std::filesystem::path& folder,
                               const char* extension);

void add_shuffle(Command& group);

}  // namespace evo::jigsaw
