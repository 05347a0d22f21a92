find_package(GTest REQUIRED)
include(GoogleTest)

add_library(evopuzzle_test_support STATIC support/devices.cpp)
target_link_libraries(evopuzzle_test_support PUBLIC evopuzzle::common GTest::gtest_main GTest::gmock)

# evopuzzle_add_test(<name> SOURCES <.cpp>... [KERNELS <.cu>...] [LIBRARIES <target>...])
#
# Tests with "Gpu" in their full name get the label `gpu`, and run through support/on-gpu.
function(evopuzzle_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;KERNELS;LIBRARIES")
  add_executable(${name} ${test_SOURCES})
  evopuzzle_add_kernels(${name} ${test_KERNELS})
  target_link_libraries(${name} PRIVATE evopuzzle_test_support ${test_LIBRARIES})
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)  # halves the build; kernels override it
  gtest_discover_tests(${name} TEST_FILTER "-*Gpu*" DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
  if(EVOPUZZLE_HAS_CUDA)
    add_test(NAME ${name}.Gpu
             COMMAND ${PROJECT_SOURCE_DIR}/tests/support/on-gpu $<TARGET_FILE:${name}> --gtest_filter=*Gpu*)
    set_tests_properties(${name}.Gpu PROPERTIES COST 100 LABELS gpu SKIP_REGULAR_EXPRESSION "skipped: no GPU")
  endif()
endfunction()

add_subdirectory(bench)
add_subdirectory(checks)
add_subdirectory(support/queens)
add_subdirectory(manual)
add_subdirectory(outside)
add_subdirectory(host)
add_subdirectory(input)
add_subdirectory(kernels)
add_subdirectory(python)
add_subdirectory(puzzles/common)
add_subdirectory(puzzles/eternity)
add_subdirectory(puzzles/jigsaw)
add_subdirectory(puzzles/sudoku)
add_subdirectory(puzzles/sliding)
add_subdirectory(puzzles/tictactoe)
