add_library(evopuzzle_jigsaw STATIC key.cpp puzzle.cpp rules.cpp sample.cpp tiles.cpp)
target_link_libraries(evopuzzle_jigsaw PUBLIC evopuzzle_jigsaw_kernels evopuzzle_pictures)
target_compile_options(evopuzzle_jigsaw PRIVATE -ffp-contract=off)
