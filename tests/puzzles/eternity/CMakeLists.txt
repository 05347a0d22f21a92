evopuzzle_add_test(eternity_test SOURCES boards_test.cpp reading_test.cpp LIBRARIES evopuzzle_eternity)
target_compile_definitions(eternity_test PRIVATE EVO_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
