// Scoring a board, and finding what is illegal on it.
#include "puzzles/eternity/rules.h"

#include <algorithm>

#include "puzzles/common/errors.h"

namespace evo::eternity {
namespace {

// A clockwise quarter turn of a whole board that is `width` wide.
Board quarter_turned(const Board& board, int width) {
  const int height = static_cast<int>(board.size()) / width;
  Board result(board.size(), empty);
  for (int cell = 0; cell < std::ssize(board); ++cell) {
    if (board[cell] == empty) continue;
    result[cell % width * height + (height - 1 - cell / width)] =
        placement(piece_of(board[cell]), (turns_of(board[cell]) + 1) % sides);
  }
  return result;
}

}  // namespace

Edges turned(const Edges& piece, int turns) {
  Edges colours{};
  for (int side = 0; side < sides; ++side) colours[(side + turns) % sides] = piece[side];
  return colours;
}

Edges mirrored(const Edges& piece) { return {piece[north], piece[west], piece[south], piece[east]}; }

Edges shown(const Instance& instance, Placement placed) {
  return placed == empty ? Edges{} : turned(instance.pieces[piece_of(placed)], turns_of(placed));
}

bool fits_frame(const Instance& instance, int cell, const Edges& colours) {
  if (!instance.framed) return true;
  const int row = cell / instance.width;
  const int column = cell % instance.width;
  return (colours[north] == rim) == (row == 0) && (colours[south] == rim) == (row == instance.height - 1) &&
         (colours[west] == rim) == (column == 0) && (colours[east] == rim) == (column == instance.width - 1);
}

std::string cell_name(int cell, int width) {
  return "row " + std::to_string(cell / width + 1) + ", column " + std::to_string(cell % width + 1);
}

Verdict judge(const Instance& instance, const Board& board) {
  if (std::ssize(board) != instance.cells()) throw BrokenRule("the board has the wrong number of cells");
  const auto name = [&](int cell) { return cell_name(cell, instance.width); };
  for (int cell = 0; cell < instance.cells(); ++cell) {
    if (board[cell] != empty && piece_of(board[cell]) >= std::ssize(instance.pieces)) {
      throw BrokenRule(name(cell) + " has a piece that does not exist");
    }
  }

  Verdict verdict{.placed = count_placed(board), .mismatches = {}, .faults = {}};
  std::vector<int> first_cell(instance.pieces.size(), -1);
  for (int cell = 0; cell < instance.cells(); ++cell) {
    if (board[cell] == empty) continue;
    const Edges colours = shown(instance, board[cell]);
    int& first = first_cell[piece_of(board[cell])];
    if (first >= 0) verdict.faults.push_back(name(cell) + " repeats the piece at " + name(first));
    if (first < 0) first = cell;
    if (!fits_frame(instance, cell, colours)) {
      verdict.faults.push_back(name(cell) + " has the rim facing in, or a colour facing out");
    }
    if (!instance.turnable && turns_of(board[cell]) != 0)
      verdict.faults.push_back(name(cell) + " has its piece turned");
    const auto compare = [&](Side side, int neighbour, Side facing) {
      if (board[neighbour] == empty) return;
      if (colours[side] != rim && colours[side] == shown(instance, board[neighbour])[facing]) {
        ++verdict.score;
      } else {
        verdict.mismatches.push_back({cell, side});
      }
    };
    if ((cell + 1) % instance.width != 0) compare(east, cell + 1, west);
    if (cell + instance.width < instance.cells()) compare(south, cell + instance.width, north);
  }
  return verdict;
}

std::vector<int> broken_clues(const Instance& instance, const Board& clues, const Board& board) {
  std::vector<int> cells;
  for (int cell = 0; cell < std::ssize(clues); ++cell) {
    if (clues[cell] == empty) continue;
    if (piece_of(board[cell]) != piece_of(clues[cell]) ||
        shown(instance, board[cell]) != shown(instance, clues[cell])) {
      cells.push_back(cell);
    }
  }
  return cells;
}

std::vector<Board> turned_copies(const Instance& instance, const Board& board) {
  std::vector<Board> copies{board};
  Board copy = board;
  for (int turns = 1; turns < sides && instance.turnable; ++turns) {
    copy = quarter_turned(copy, turns % 2 == 1 ? instance.width : instance.height);
    if (turns == 2 || instance.width == instance.height) copies.push_back(copy);
  }
  return copies;
}

int count_placed(const Board& board) {
  return static_cast<int>(std::ssize(board) - std::ranges::count(board, empty));
}

int cost_of(const Instance& instance, const Board& board) {
  const Verdict verdict = judge(instance, board);
  if (verdict.placed != instance.cells()) throw BrokenRule("the board has an empty cell");
  if (!verdict.faults.empty()) throw BrokenRule(verdict.faults.front());
  if (const std::vector<int> broken = broken_clues(instance, instance.clues, board); !broken.empty()) {
    throw BrokenRule("the clue at " + cell_name(broken.front(), instance.width) + " does not hold");
  }
  return static_cast<int>(verdict.mismatches.size());
}

}  // namespace evo::eternity
