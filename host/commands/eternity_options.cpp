// The options that say how pieces are read, and the checks on outputs.
#include "host/commands/eternity_options.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "host/commands/values.h"
#include "host/process/console.h"
#include "puzzles/common/files.h"
#include "puzzles/eternity/board_files.h"
#include "puzzles/eternity/output.h"
#include "puzzles/eternity/puzzle.h"
#include "puzzles/eternity/rules.h"

namespace evo::eternity {

Size read_board_size(const std::string& text) {
  const Extent extent = read_extent(text, Instance::largest_side);
  const Size size{static_cast<int>(extent.width), static_cast<int>(extent.height)};
  if (!is_board_size(size))
    throw InputError(fmt::format("the smallest board is {0}x{0}", Instance::smallest_side));
  return size;
}

void add_read_options(Command& command, ReadOptions& options) {
  Overrides& overrides = options.overrides;
  command.input_option(
      {"--clues", "FILE|none|starter|all",
       "Pieces that must stand in their places: lines of 'piece row column turns', a partial board, or "
       "Eternity II's own [its starter]",
       into(options.clues)});
  command.option({"--size", "WxH", "The board's columns and rows [inferred]",
                  [&](const std::string& text) { overrides.size = read_board_size(text); }});
  command.option({"--sides", "ORDER",
                  "The order of a piece's colours in its file, such as NESW or NSWE [inferred]",
                  [&](const std::string& text) {
                    const std::optional<std::string> order = side_order_of(Line{1, text}.fields());
                    if (!order)
                      throw InputError(fmt::format("'{}' does not name each of N, E, S and W once", text));
                    overrides.side_order = *order;
                  }});
  command.option(
      {"--rim", "N", "The colour of the rim in the piece file [inferred]", [&](const std::string& text) {
         overrides.rim_label = parse<int>(text);
         if (!overrides.rim_label) throw InputError(fmt::format("'{}' is not a whole number", text));
       }});
  command.flag("--frameless", "No piece has a rim, and any colour may face outward", overrides.frameless);
  command.flag("--no-turns", "Pieces may not be turned; with --frameless, that is TetraVex", overrides.no_turns);
}

std::string input_of(const std::string& source) { return is_link(source) ? source_name(source) : source; }

void tell_notes(const PieceSet& set, bool quiet) {
  for (const std::string& note : set.notes) {
    if (!quiet || note.starts_with("warning")) tell(note);
  }
}

void check_board_output(const std::filesystem::path& path, std::size_t boards, const std::string& from) {
  if (path.empty()) return;
  check_board_format(path);
  check_writable(path);
  const std::string extension = lower_case(path.extension().string());
  if (boards > 1 && !extension.empty() && extension != ".url") {
    throw InputError(fmt::format("{} has {} boards, and a {} file holds one; only .url holds several", from,
                                 boards, extension));
  }
}

Json checked_fields(const PieceSet& set, const Board& board, const std::vector<std::string>& faults) {
  const int width = set.instance.width;
  const Verdict verdict = judge(set.instance, board);
  Json fields;
  describe_board(set, board, fields);
  fields["placed"] = verdict.placed;
  fields["mismatches"] = Json::array();
  for (const Seam seam : verdict.mismatches) {
    fields["mismatches"].push_back({{"row", seam.cell / width + 1},
                                    {"column", seam.cell % width + 1},
                                    {"side", seam.side == east ? "east" : "south"}});
  }
  fields["faults"] = faults;
  return fields;
}

}  // namespace evo::eternity
