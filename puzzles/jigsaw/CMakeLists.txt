add_library(evopuzzle_jigsaw STATIC
  folder.cpp grid_size.cpp hints.cpp instance.cpp key.cpp measure.cpp piece_size.cpp puzzle.cpp reading.cpp
  rules.cpp sample.cpp tiles.cpp views.cpp)
target_link_libraries(evopuzzle_jigsaw PUBLIC evopuzzle_jigsaw_kernels evopuzzle_pictures)
target_compile_options(evopuzzle_jigsaw PRIVATE -ffp-contract=off)
