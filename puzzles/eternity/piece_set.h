// A set of pieces as its owner knows it, and how a bare list of numbers becomes one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernels/eternity/instance.h"
#include "puzzles/pictures/picture.h"

namespace evo::eternity {

enum class Likeness : std::uint8_t {
  other,
  real,      // Eternity II. The instance then has the viewer's colours, whatever the file's were.
  mirrored,  // the same in a mirror, because the user said which side is which
  possible,  // the pieces of a partial 16x16 link, too few to tell
};

struct PieceSet {
  Instance instance;
  Likeness likeness = Likeness::other;
  std::vector<int> numbers;        // the user's, for each piece
  std::vector<int> labels;         // the user's number for each Colour
  std::vector<std::string> notes;  // what was inferred, and warnings, to tell the user

  [[nodiscard]] bool is_real() const { return likeness == Likeness::real || likeness == Likeness::mirrored; }
  [[nodiscard]] std::optional<int> piece_numbered(int number) const;
};

// Whether both sides are within an Instance's limits.
bool is_board_size(Size size);

// Numbers the pieces from 1, and labels each colour as itself.
PieceSet plain_set(Instance instance);

// The first `count` official clues, found by their edges. Empty unless the set is or may be the real one.
Board official_clues_of(const PieceSet& set, int count);

// The instance's clues, and the official ones wherever it has none.
Board known_clues(const PieceSet& set);

// A piece's four colours, as a file numbers and orders them.
using Labels = std::array<int, sides>;

struct ListedPiece {
  std::string place;  // for messages
  int number = 0;
  Labels labels{};
};

// What a file and the user's options say. The rest is inferred.
struct Listing {
  std::string name;
  std::vector<ListedPiece> pieces{};
  std::optional<Size> size{};
  std::string size_from{};   // "--size", "the header"
  std::string side_order{};  // such as "NSWE"
  std::optional<int> rim_label{};
  bool frameless = false;
  bool no_turns = false;
};

// N for "north", "top", "up" or the initial of one, in either case, and so on.
std::optional<char> side_letter(const std::string& word);

// "nswe" or "top,bottom,left,right" as "NSWE"; nothing unless each side is named once.
std::optional<std::string> side_order_of(const std::vector<std::string>& words);

// The set, with no clues. Throws InputError unless the pieces can fill a board.
PieceSet make_set(const Listing& listing);

}  // namespace evo::eternity
