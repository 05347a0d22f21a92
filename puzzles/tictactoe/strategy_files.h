// The file in which a strategy is kept.
#pragma once

#include "puzzles/common/puzzle.h"
#include "puzzles/tictactoe/genomes.h"

namespace evo::tictactoe {

// The fields of `record` go before the moves, for people to read.
std::string strategy_file(const Decoded& decoded, const Json& record);

// A built-in player's name, or a strategy file. Throws InputError.
Player read_player(const std::string& name, const Game& game);

}  // namespace evo::tictactoe
