// Sizes, and the names of results.
#include "host/commands/jigsaw_options.h"

#include "host/commands/values.h"

namespace evo::jigsaw {

ValueReader into_size(std::optional<Size>& size, int most) {
  return [&size, most](const std::string& text) {
    const Extent extent = read_extent(text, most);
    size = {static_cast<int>(extent.width), static_cast<int>(extent.height)};
  };
}

int read_pixels(const std::string& text) { return static_cast<int>(read_count(text, 0, Tiles::largest_side)); }

std::filesystem::path file_for(const std::filesystem::path& input, const std::filesystem::path& folder,
                               const char* extension) {
  if (folder.empty()) return {};
  return folder / ((input.has_filename() ? input.stem() : input.parent_path().filename()).string() + extension);
}

}  // namespace evo::jigsaw
