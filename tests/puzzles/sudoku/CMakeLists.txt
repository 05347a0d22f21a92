evopuzzle_add_test(sudoku_test SOURCES explanation_test.cpp logic_test.cpp reading_test.cpp
                                       ../../kernels/sudoku/searches_test.cpp
                   LIBRARIES evopuzzle_frame)
target_compile_definitions(sudoku_test PRIVATE EVO_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
