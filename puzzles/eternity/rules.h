// The plain rules of edge matching. They share no code with the kernels.
#pragma once

#include <string>
#include <vector>

#include "kernels/eternity/instance.h"

namespace evo::eternity {

// What a piece shows after some clockwise quarter turns, and in a mirror that swaps east and west.
Edges turned(const Edges& piece, int turns);
Edges mirrored(const Edges& piece);

// What a placed piece shows; four rim sides for `empty`.
Edges shown(const Instance& instance, Placement placed);

// Whether a piece that shows these colours in this cell has the rim on every outer side, and on no other. With
// no frame, any piece fits.
bool fits_frame(const Instance& instance, int cell, const Edges& colours);

// "row 9, column 8"
std::string cell_name(int cell, int width);

// The inner edge to the east or the south of a cell.
struct Seam {
  int cell = 0;
  Side side = east;

  bool operator==(const Seam&) const = default;
};

// An edge beside an empty cell neither matches nor mismatches. Two rim sides do not match.
struct Verdict {
  int placed = 0;
  int score = 0;  // inner edges that match
  std::vector<Seam> mismatches;
  std::vector<std::string>
      faults;  // what makes the board illegal: a piece repeated or wrongly turned, or the rim astray
};

// The board may be partial. Throws BrokenRule if it is of another size, or has a piece that does not exist.
Verdict judge(const Instance& instance, const Board& board);

// The cells in which the board does not have the clue's piece, showing the clue's colours.
std::vector<int> broken_clues(const Instance& instance, const Board& clues, const Board& board);

// The board itself, and each clockwise turn of the whole of it that has the same shape, if pieces may be turned.
std::vector<Board> turned_copies(const Instance& instance, const Board& board);

int count_placed(const Board& board);

// The mismatches of a full, legal board on which every clue holds. Throws BrokenRule for any other.
int cost_of(const Instance& instance, const Board& board);

}  // namespace evo::eternity
