// The options that describe a puzzle, and the names of results.
#include "host/commands/jigsaw_options.h"

#include <fmt/format.h>

#include "host/commands/values.h"
#include "puzzles/common/errors.h"

namespace evo::jigsaw {
namespace {

ValueReader into_number(double& number, double most) {
  return [&number, most](const std::string& text) {
    number = read_number(text);
    if (number < 0 || number > most) throw InputError(fmt::format("'{}' is not from 0 to {}", text, most));
  };
}

}  // namespace

ValueReader into_size(std::optional<Size>& size, int most) {
  return [&size, most](const std::string& text) {
    const Extent extent = read_extent(text, most);
    size = {static_cast<int>(extent.width), static_cast<int>(extent.height)};
  };
}

int read_pixels(const std::string& text) { return static_cast<int>(read_count(text, 0, Tiles::largest_side)); }

void add_source_options(Command& command, Source& source) {
  command.option({"--piece", "N|WxH", "The size of a piece, in pixels [found]", into_size(source.piece)});
  command.option(
      {"--grid", "WxH", "The number of columns and rows [found]", into_size(source.grid, Grid::most_pieces)});
  command.flag("--rotate", "The pieces may be turned: squares by quarters, others by halves", source.rotate);
  command.flag("--mirror", "The pieces may be flipped, across or down", source.mirror);
  command.option({"--gap", "N", "The pixels that are lost between two neighbours [found]",
                  [&](const std::string& text) { source.gap = read_pixels(text); }});
  command.option({"--trim", "N", "The pixels to ignore on every side of a tile [found]",
                  [&](const std::string& text) { source.trim = read_pixels(text); }});
  command.input_option({"--reference", "PICTURE", "Place the tiles by this picture of the answer, of any size",
                        into(source.reference)});
  command.input_option({"--hints", "FILE", "Lines of 'pin TILE ROW COLUMN [TURNS]' and 'forbid TILE TILE [SIDE]'",
                        into(source.hints)});
  command.input_option(
      {"--key", "KEY.json", "Report the accuracy against this key from 'shuffle'", into(source.key)});
}

void add_damage_options(Command& command, Damage& damage) {
  command.flag("--rotate", "Turn the pieces at random too", damage.rotate);
  command.flag("--mirror", "Flip the pieces at random too, across or down", damage.mirror);
  command.option({"--erode", "N", "Take this many pixels off every side of a piece",
                  [&](const std::string& text) { damage.erode = read_pixels(text); }});
  command.option({"--noise", "SIGMA", "Add Gaussian noise of this deviation, in levels of 255",
                  into_number(damage.noise, 255)});
  command.option(
      {"--missing", "SHARE", "Leave out this share of the pieces, up to 0.5", into_number(damage.missing, 0.5)});
}

std::filesystem::path file_for(const std::filesystem::path& input, const std::filesystem::path& folder,
                               const char* extension) {
  if (folder.empty()) return {};
  return folder / ((input.has_filename() ? input.stem() : input.parent_path().filename()).string() + extension);
}

}  // namespace evo::jigsaw
