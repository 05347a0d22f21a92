add_executable(bench_test cards_test.cpp findings_test.cpp)
target_link_libraries(bench_test PRIVATE evopuzzle_test_support evopuzzle_commands evopuzzle_findings)
target_compile_options(bench_test PRIVATE -O0)
gtest_discover_tests(bench_test DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

add_test(NAME gpu-report COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gpu-report ${PROJECT_BINARY_DIR})
