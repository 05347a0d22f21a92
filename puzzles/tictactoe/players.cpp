// How each of the built-in players chooses.
#include "puzzles/tictactoe/players.h"

#include <algorithm>
#include <queue>
#include <tuple>

namespace evo::tictactoe {
namespace {

Cells first_of(Cells cells) { return cells & -cells; }

// What the lines that are still open to one side hold.
struct Prospects {
  int open_lines = 0;
  int promise = 0;  // the sum of 2^marks; a full line would have 2^length
  Cells winning = 0;
  Cells useful = 0;

  Prospects(const Game& game, Cells own, Cells other) {
    for (const Cells line : game.lines()) {
      if ((line & other) != 0) continue;
      const Cells needed = line & ~own;
      ++open_lines;
      promise += 1 << std::popcount(line & own);
      useful |= needed;
      if (std::has_single_bit(needed)) winning |= needed;
    }
  }
};

// A move that wins, or else one that stops a win, or else none.
Cells forced_move(const Game& game, Position position) {
  const Cells winning = Prospects(game, position.own, position.other).winning;
  return first_of(winning != 0 ? winning : Prospects(game, position.other, position.own).winning);
}

Cells climb(const Game& game, Position position) {
  constexpr int blocked = 99;
  std::pair best{blocked + 1, 0};
  for (const Cells line : game.lines()) {
    const Cells free = line & game.free(position);
    if (free == 0) continue;
    const bool decides = std::has_single_bit(free) && ((line & position.own) == 0 || (line & position.other) == 0);
    const int score = (line & position.other) != 0 ? blocked : std::popcount(free);
    best = std::min(best, {decides ? 0 : score, std::countr_zero(free)});
  }
  return 1U << best.second;
}

// For the side that has just moved: the opponent's open lines less its own.
int open_line_deficit(const Game& game, Position position) {
  return Prospects(game, position.own, position.other).open_lines -
         Prospects(game, position.other, position.own).open_lines;
}

Position after_greedy_reply(const Game& game, Position position) {
  const Cells forced = forced_move(game, position);
  return position.after(std::ranges::min(each_of(forced != 0 ? forced : game.free(position)), {},
                                         [&](int cell) { return open_line_deficit(game, position.after(cell)); }));
}

// Best first by depth + deficit, against an opponent who replies by the deficit alone, to an end that is no loss.
Cells search_best_first(const Game& game, Position start) {
  constexpr int most_expansions = 200;
  using Path = std::tuple<int, int, int, Position>;  // priority, first move, depth, and where it ends
  std::priority_queue<Path, std::vector<Path>, std::greater<>> open;
  const auto expand = [&](Position position, int depth, std::optional<int> first_move) {
    const Cells forced = forced_move(game, position);
    for (const int cell : each_of(forced != 0 ? forced : game.free(position))) {
      const Position next = position.after(cell);
      open.emplace(depth + open_line_deficit(game, next), first_move.value_or(cell), depth, next);
    }
  };
  if (const Cells forced = forced_move(game, start)) return forced;
  expand(start, 1, std::nullopt);
  for (int expansions = 1;; ++expansions) {
    const auto [priority, first_move, depth, position] = open.top();
    open.pop();
    if (game.over(position) || expansions == most_expansions) return 1U << first_move;
    const Position replied = after_greedy_reply(game, position);
    if (!game.over(replied)) expand(replied, depth + 1, first_move);
    if (open.empty() || (game.over(replied) && !game.won(replied))) return 1U << first_move;
  }
}

// Alpha-beta. It is exact on up to 16 cells; a larger board has a horizon, which forced moves do not bring nearer.
class Minimax {
 public:
  explicit Minimax(const Game& game) : game_(game) {}

  [[nodiscard]] Cells choose(Position position) const {
    if (const Cells forced = forced_move(game_, position)) return forced;
    const bool exact = game_.cells() <= most_provable_cells || std::popcount(game_.free(position)) <= exact_ending;
    std::vector<int> moves = each_of(game_.free(position));
    std::ranges::stable_sort(moves, {}, [&](int cell) { return outlook(position.after(cell)); });
    int best = moves.front(), alpha = -victory;
    for (const int cell : moves) {
      const int worth = -value(position.after(cell), exact ? game_.cells() : horizon - 1, -victory, -alpha);
      if (worth > alpha) std::tie(alpha, best) = std::pair(worth, cell);
    }
    return 1U << best;
  }

 private:
  static constexpr int victory = 10'000;  // less the marks that it takes
  static constexpr int horizon = 4, exact_ending = 12;

  [[nodiscard]] int outlook(Position position) const {
    return Prospects(game_, position.own, position.other).promise -
           Prospects(game_, position.other, position.own).promise;
  }

  // For the side to move, in a position that is not won.
  [[nodiscard]] int value(Position position, int depth, int alpha, int beta) const {
    const Prospects own(game_, position.own, position.other), other(game_, position.other, position.own);
    if (own.winning != 0) return victory - position.marks() - 1;
    if (std::popcount(other.winning) > 1) return position.marks() + 2 - victory;
    if (other.winning != 0) return -value(position.after(std::countr_zero(other.winning)), depth, -beta, -alpha);
    if (depth == 0) return own.promise - other.promise;

    // Erdős and Selfridge: a side can be held to a draw if its lines' promise is small enough.
    const int full = 1 << game_.line();
    const bool to_the_end = depth >= std::popcount(game_.free(position));
    const int most = to_the_end && 2 * own.promise < full ? 0 : victory - position.marks() - 3;
    const int least = to_the_end && other.promise < full ? 0 : -victory;
    if (most <= std::max(alpha, least)) return most;
    alpha = std::max(alpha, least);
    beta = std::min(beta, most);
    const Cells useful = own.useful | other.useful;
    if (useful == 0) return 0;
    for (Cells moves = useful; moves != 0 && alpha < beta; moves &= moves - 1) {
      alpha = std::max(alpha, -value(position.after(std::countr_zero(moves)), depth - 1, -beta, -alpha));
    }
    return alpha;
  }

  const Game& game_;
};

}  // namespace

Player named_player(std::string_view name, const Game& game) {
  if (name == "sahc") return [game](Position position) { return climb(game, position); };
  if (name == "astar") return [game](Position position) { return search_best_first(game, position); };
  if (name == "minimax") return [game](Position position) { return Minimax(game).choose(position); };
  if (name == "random") return [game](Position position) { return game.free(position); };
  return nullptr;
}

}  // namespace evo::tictactoe
