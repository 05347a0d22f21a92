// Boards are compared by the colours that they show, so that identical pieces may change places.
#include "puzzles/eternity/families.h"

#include <algorithm>
#include <bit>
#include <set>

#include "puzzles/eternity/rules.h"

namespace evo::eternity {
namespace {

// By cell; zero for an empty one.
using Faces = std::vector<std::uint32_t>;

Faces faces_of(const Instance& instance, const Board& board) {
  Faces faces;
  for (const Placement placed : board) faces.push_back(std::bit_cast<std::uint32_t>(shown(instance, placed)));
  return faces;
}

template <class Cell>
bool mostly_agree(const std::vector<Cell>& one, const std::vector<Cell>& other, Cell vacant) {
  std::size_t same = 0;
  for (std::size_t cell = 0; cell < one.size(); ++cell) same += one[cell] == other[cell] && one[cell] != vacant;
  return 2 * same >= one.size();
}

}  // namespace

bool are_near_copies(const Board& one, const Board& other) { return mostly_agree(one, other, empty); }

std::vector<PooledBoard> pool_boards(std::vector<BoardReader::Read> boards) {
  std::vector<PooledBoard> all;
  for (BoardReader::Read& read : boards) {
    const int score = judge(read.set->instance, read.board).score;
    all.push_back({std::move(read), score, 0, false});
  }
  std::ranges::stable_sort(all, std::greater(), &PooledBoard::score);

  struct Family {
    int width;
    std::vector<Faces> best;  // in each turn
  };
  std::vector<Family> families;
  std::set<std::pair<int, Faces>> seen;
  std::vector<PooledBoard> pool;
  for (PooledBoard& board : all) {
    const Instance& instance = board.set->instance;
    std::vector<Faces> turns;
    for (const Board& copy : turned_copies(instance, board.board)) turns.push_back(faces_of(instance, copy));
    if (!seen.emplace(instance.width, std::ranges::min(turns)).second) continue;

    const auto is_near = [&](const Faces& best) {
      return best.size() == turns[0].size() && mostly_agree(best, turns[0], 0U);
    };
    const auto family = std::ranges::find_if(families, [&](const Family& known) {
      return known.width == instance.width && std::ranges::any_of(known.best, is_near);
    });
    board.family = static_cast<int>(family - families.begin()) + 1;
    board.is_best_of_family = family == families.end();
    if (board.is_best_of_family) families.push_back({instance.width, std::move(turns)});
    pool.push_back(std::move(board));
  }
  return pool;
}

}  // namespace evo::eternity
