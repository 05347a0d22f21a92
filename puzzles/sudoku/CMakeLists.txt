find_package(pugixml REQUIRED)

add_library(evopuzzle_sudoku STATIC bands.cpp drawing.cpp exact.cpp explanation.cpp generate.cpp line_formats.cpp marks.cpp methods.cpp
                                    puzzle.cpp rating.cpp reading.cpp rules.cpp symbols.cpp techniques.cpp typos.cpp)
target_link_libraries(evopuzzle_sudoku PUBLIC evopuzzle_sudoku_kernels evopuzzle::common PRIVATE pugixml::pugixml)
