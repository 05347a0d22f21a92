add_library(evopuzzle_sudoku STATIC bands.cpp drawing.cpp exact.cpp generate.cpp marks.cpp methods.cpp puzzle.cpp
                                    rating.cpp reading.cpp rules.cpp techniques.cpp)
target_link_libraries(evopuzzle_sudoku PUBLIC evopuzzle_sudoku_kernels evopuzzle::common)
