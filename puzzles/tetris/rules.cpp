// Turning, dropping and clearing, and the choice of a move.
#include "puzzles/tetris/rules.h"

#include <algorithm>
#include <numeric>

#include "puzzles/common/errors.h"

namespace evo::tetris {
namespace {

constexpr std::array points_by_lines{0, 2, 5, 15, 60};

Rows turned(const Rows& shape) {
  Rows next(shape.front().size(), std::string(shape.size(), '.'));
  for (std::size_t j = 0; j < next.size(); ++j) {
    for (std::size_t k = 0; k < shape.size(); ++k) next[j][k] = shape[shape.size() - 1 - k][j];
  }
  return next;
}

std::vector<Rows> turns_of(const Rows& first) {
  std::vector<Rows> turns{first};
  while (turned(turns.back()) != first) turns.push_back(turned(turns.back()));
  return turns;
}

}  // namespace

const std::vector<Rows>& orientations(Piece piece) {
  static const std::array all{turns_of({"#", "#", "#", "#"}), turns_of({"##", "##"}),
                              turns_of({"#.", "##", "#."}),   turns_of({"#.", "##", ".#"}),
                              turns_of({".#", "##", "#."}),   turns_of({"###", "#.."}),
                              turns_of({"#..", "###"})};
  return all.at(piece);
}

Board::Board(int height, const Rows& rows) : height_(height) {
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (int x = 0; x < width; ++x) cells_.at(y)[x] = rows[y].at(x) == '#';
  }
}

int Board::column_height(int x) const {
  int rows = height_;
  while (!filled(x, rows - 1)) --rows;
  return rows;
}

int Board::landing_row(const Rows& shape, int left) const {
  int row = 0;
  for (int x = 0; x < std::ssize(shape.front()); ++x) {
    int lowest = 0;
    while (shape[lowest][x] != '#') ++lowest;
    row = std::max(row, column_height(left + x) - lowest);
  }
  return row;
}

bool Board::is_full(int y) const { return std::ranges::count(cells_[y], true) == width; }

void Board::remove_row(int y) {
  std::shift_left(cells_.begin() + y, cells_.end(), 1);
  cells_.back() = {};
}

std::optional<Move> try_move(const Board& board, Piece piece, int orientation, int column) {
  const Rows& shape = orientations(piece).at(orientation);
  const int bottom = board.landing_row(shape, column);
  if (bottom + std::ssize(shape) > board.height()) return std::nullopt;

  Move move{orientation, column, {}, 0, 0, board};
  for (int y = 0, cell = 0; y < std::ssize(shape); ++y) {
    for (int x = 0; x < std::ssize(shape[y]); ++x) {
      if (shape[y][x] == '#') move.cells.at(cell++) = {column + x, bottom + y};
    }
  }
  for (const auto [x, y] : move.cells) move.after.fill(x, y);
  for (int y = move.cells.back().y; y >= bottom; --y) {
    if (!move.after.is_full(y)) continue;
    move.after.remove_row(y);
    ++move.lines;
    move.cells_cleared += std::ranges::count(move.cells, y, &Cell::y);
  }
  return move;
}

std::optional<Move> best_move(const Board& board, Piece piece, const Player& player) {
  std::optional<Move> best;
  std::int64_t best_score = 0;
  for (int orientation = 0; const Rows& shape : orientations(piece)) {
    for (int column = 0; column + std::ssize(shape.front()) <= width; ++column) {
      const std::optional<Move> move = try_move(board, piece, orientation, column);
      if (!move) continue;
      const Values values = doubled_features(player.features, board, *move);
      const auto score = std::inner_product(values.begin(), values.end(), player.weights.begin(), std::int64_t{0});
      if (best && score <= best_score) continue;
      best = move;
      best_score = score;
    }
    ++orientation;
  }
  return best;
}

std::optional<Move> take_turn(Board& board, Piece piece, const Player& player, Record& record) {
  const std::optional<Move> move = best_move(board, piece, player);
  ++record.pieces;
  if (move) {
    record.lines += move->lines;
    record.points += points_by_lines.at(move->lines);
  } else {
    ++record.deaths;
  }
  board = move ? move->after : Board(board.height());
  return move;
}

void check_witness(const Player& player, int height, const PieceSource& source, const Deal& deal,
                   const Record& claimed) {
  const bool dealt = deal.length != 0 && std::uint64_t{deal.first} + deal.length <= source.given.size();
  if (claimed.pieces == 0 || claimed.pieces > witness_pieces || (source.mix == Mix::given && !dealt)) {
    throw BrokenRule("it has no game that can be played again");
  }
  Board board(height);
  Record found;
  while (found.pieces < claimed.pieces) {
    take_turn(board, deal.piece(source.mix, source.given.data(), found.pieces), player, found);
  }
  if (found != claimed) throw BrokenRule("a game went otherwise when the plain rules played it again");
}

}  // namespace evo::tetris
