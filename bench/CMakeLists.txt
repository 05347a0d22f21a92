add_subdirectory(measure)

find_package(benchmark REQUIRED)

add_executable(evopuzzle_bench support/devices.cpp kernels/eternity.cpp kernels/evolution.cpp kernels/jigsaw.cpp
                               kernels/sliding.cpp kernels/sudoku.cpp kernels/tetris.cpp kernels/tictactoe.cpp)
target_link_libraries(evopuzzle_bench PRIVATE benchmark::benchmark_main evopuzzle_eternity evopuzzle_frame
                                              evopuzzle_jigsaw evopuzzle_sliding evopuzzle_tetris evopuzzle_tictactoe queens)
