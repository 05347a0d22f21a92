// The players that need no evolving: a paper's hill climber and A*, and two yardsticks.
#pragma once

#include <array>

#include "puzzles/tictactoe/rules.h"

namespace evo::tictactoe {

inline constexpr std::array<std::string_view, 4> player_names{"sahc", "astar", "minimax", "random"};

// Empty if the name is none of those.
Player named_player(std::string_view name, const Game& game);

}  // namespace evo::tictactoe
