evopuzzle_add_test(jigsaw_test SOURCES jigsaw_test.cpp LIBRARIES evopuzzle_jigsaw)
target_compile_definitions(jigsaw_test PRIVATE EVO_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
