// What `tetris play` does.
#pragma once

#include "host/commands/command.h"
#include "host/run/options.h"
#include "kernels/tetris/games.h"
#include "puzzles/tetris/players.h"

namespace evo::tetris {

inline constexpr std::uint32_t usual_games = 200;
inline constexpr std::uint32_t most_games_played = 1'000'000;

struct PlayOptions {
  std::optional<int> height;
  std::string features;
  PieceSource source;
  std::optional<std::uint32_t> games;
  std::optional<std::uint64_t> most_pieces;
  bool watch = false;
  std::optional<double> delay;
};

// The options, with their defaults settled.
struct PlayPlan {
  PlayPlan(const PlayOptions& play, const RunOptions& run, const SavedPlayer& saved);

  // Within a factor of a few, how long one CPU core would take.
  [[nodiscard]] double core_seconds() const;

  const PieceSource& source;
  Player player;
  std::uint32_t games;
  Round round;  // but for its seed and its deals
};

// On the host, by the plain rules. It is the first of the games that score_player() would play.
ExitStatus watch_game(const PlayPlan& plan, const RunOptions& run, std::optional<double> delay);

ExitStatus score_player(const Command& command, const PlayPlan& plan, const RunOptions& run);

}  // namespace evo::tetris
