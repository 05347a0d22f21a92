# Rules, files and the generator, which need no kernels.
add_library(evopuzzle_eternity_boards STATIC board_files.cpp generate.cpp piece_files.cpp piece_set.cpp reading.cpp
                                             real_set.cpp rules.cpp)
target_link_libraries(evopuzzle_eternity_boards PUBLIC evopuzzle::common)
