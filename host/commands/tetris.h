// `evopuzzle tetris`.
#pragma once

#include "host/commands/tetris_play.h"
#include "puzzles/tetris/puzzle.h"

namespace evo {

void add_tetris_commands(Command& program);

namespace tetris {

// Those that say which games are played, for `train` and for `play`.
void add_instance_options(Command& command, Instance& instance);
void add_game_options(Command& command, PlayOptions& play, RunOptions& run);

}  // namespace tetris

}  // namespace evo
