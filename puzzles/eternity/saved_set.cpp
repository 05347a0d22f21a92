// The pieces go through the same checks as a user's, and must come out of them unchanged.
#include "puzzles/eternity/saved_set.h"

#include <algorithm>

#include "puzzles/common/json.h"
#include "puzzles/eternity/rules.h"

namespace evo::eternity {
namespace {

constexpr int format_version = 1;

}  // namespace

Json saved_form(const PieceSet& set) {
  const Instance& instance = set.instance;
  Json saved{{"version", format_version}, {"size", {instance.width, instance.height}},
             {"pieces", instance.pieces}, {"numbers", set.numbers},
             {"labels", set.labels},      {"clues", instance.clues}};
  if (!instance.framed) saved["frameless"] = true;
  if (!instance.turnable) saved["no_turns"] = true;
  return saved;
}

PieceSet saved_set(const Json& saved) {
  const std::string name = "its set";
  const auto pieces = saved.at("pieces").get<std::vector<Edges>>();
  Listing listing{name,
                  {},
                  Size{saved.at("size").at(0), saved.at("size").at(1)},
                  "its size",
                  "NESW",
                  rim,
                  saved.value("frameless", false),
                  saved.value("no_turns", false)};
  if (!is_board_size(*listing.size)) throw BrokenRule("its size is past the limits");
  for (const Edges& piece : pieces) {
    const int number = saved.at("numbers").at(listing.pieces.size());
    listing.pieces.push_back({name, number, {piece[north], piece[east], piece[south], piece[west]}});
  }
  PieceSet set = make_set(listing);
  set.instance.pieces = pieces;
  saved.at("labels").get_to(set.labels);
  for (const Edges& piece : pieces) {
    if (std::ranges::max(piece) >= std::min<std::size_t>(set.labels.size(), most_colours) ||
        (listing.frameless && std::ranges::min(piece) == rim)) {
      throw BrokenRule("a piece has a colour that is not listed");
    }
  }
  saved.at("clues").get_to(set.instance.clues);
  check_legal(set.instance, set.instance.clues);
  return set;
}

void check_legal(const Instance& instance, const Board& board) {
  const Verdict verdict = judge(instance, board);
  if (!verdict.faults.empty()) throw BrokenRule(verdict.faults.front());
}

std::unique_ptr<Puzzle> load_saved(std::string_view text, std::unique_ptr<Puzzle> (*load)(const Json& saved)) {
  const auto read = [load](const Json& saved) {
    check_version(saved.at("version"), format_version);
    require_whole_numbers(saved);
    try {
      return load(saved);
    } catch (const BrokenRule& broken) {
      throw InputError(std::string("it is damaged: ") + broken.what());
    }
  };
  return in_context("the saved edge-matching puzzle", [&] { return read_json(text, read); });
}

}  // namespace evo::eternity
