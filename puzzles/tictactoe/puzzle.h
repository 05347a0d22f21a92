// Evolving a tic-tac-toe strategy, as the driver sees it.
#pragma once

#include "puzzles/common/puzzle.h"
#include "puzzles/tictactoe/rules.h"

namespace evo::tictactoe {

const PuzzleKind& kind();

// `lessons` are positions from people's games, for `mohammadi`.
std::unique_ptr<Puzzle> make_puzzle(const std::vector<Position>& lessons = {});

// A player's record as X and as O, over every line that an opponent can play.
struct Certificate {
  Certificate(const Game& game, const Player& player);

  [[nodiscard]] Record total() const;
  [[nodiscard]] std::string text() const;
  void describe(Json& fields) const;

 private:
  Game game_;
  std::array<Proof, 2> sides_;
};

}  // namespace evo::tictactoe
