# Rules, files and the generator, which need no kernels.
add_library(evopuzzle_eternity_boards STATIC board_files.cpp families.cpp generate.cpp piece_files.cpp piece_set.cpp
                                             reading.cpp real_set.cpp rules.cpp)
target_link_libraries(evopuzzle_eternity_boards PUBLIC evopuzzle::common)

add_library(evopuzzle_eternity STATIC count.cpp drawing.cpp methods.cpp output.cpp patterns.cpp puzzle.cpp saved_set.cpp)
target_link_libraries(evopuzzle_eternity PUBLIC evopuzzle_eternity_boards evopuzzle_eternity_kernels
                                                evopuzzle_pictures)
