find_package(CLI11 REQUIRED)

# A program, for any list of puzzles.
add_library(evopuzzle_program STATIC command.cpp completion.cpp config.cpp help.cpp man_page.cpp program.cpp
                                     search_options.cpp values.cpp)
target_link_libraries(evopuzzle_program PUBLIC evopuzzle::run PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)

# Our list, and each puzzle's commands.
add_library(evopuzzle_commands STATIC eternity.cpp jigsaw.cpp puzzles.cpp sliding.cpp tetris.cpp tictactoe.cpp)
target_link_libraries(evopuzzle_commands PUBLIC evopuzzle_program evopuzzle_eternity evopuzzle_jigsaw evopuzzle_tetris
                                                evopuzzle_sliding evopuzzle_tictactoe)
set_target_properties(evopuzzle_commands PROPERTIES UNITY_BUILD OFF)  # each file opens its own puzzle's namespace

add_library(evopuzzle_sudoku_commands STATIC sudoku.cpp sudoku_actions.cpp sudoku_batch.cpp)
target_link_libraries(evopuzzle_sudoku_commands PUBLIC evopuzzle_program evopuzzle_frame)
target_link_libraries(evopuzzle_commands PUBLIC evopuzzle_sudoku_commands)

add_executable(evopuzzle main.cpp)
target_link_libraries(evopuzzle PRIVATE evopuzzle_commands)
