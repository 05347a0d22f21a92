find_package(rapidcheck REQUIRED)

# Every build compiles the fuzz targets, and replays their samples.
add_library(evopuzzle_parsers STATIC fuzz.cpp parsers.cpp)
target_link_libraries(evopuzzle_parsers PUBLIC evopuzzle_commands)
target_compile_options(evopuzzle_parsers PRIVATE -O0)

evopuzzle_add_test(input_test SOURCES forms_test.cpp limits_test.cpp properties_test.cpp replay_test.cpp
                   LIBRARIES evopuzzle_parsers rapidcheck)
target_compile_definitions(input_test PRIVATE EVO_SOURCE="${PROJECT_SOURCE_DIR}")

# The fuzzer takes the readers' sources and leaves their libraries, whose kernels are slow to build.
if(CMAKE_BUILD_TYPE STREQUAL Sanitize AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(evopuzzle_fuzz fuzz.cpp parsers.cpp)
  function(evopuzzle_fuzz_sources group folder)
    list(TRANSFORM ARGN REPLACE .+ ${PROJECT_SOURCE_DIR}/${folder}/\\0.cpp OUTPUT_VARIABLE sources)
    target_sources(evopuzzle_fuzz PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  endfunction()
  evopuzzle_fuzz_sources(host host/commands config values)
  evopuzzle_fuzz_sources(host host/run checkpoint console history records wording)
  evopuzzle_fuzz_sources(grids puzzles/frame model model_files reading)
  evopuzzle_fuzz_sources(grids puzzles/sudoku drawing marks reading rules techniques)
  evopuzzle_fuzz_sources(grids puzzles/sliding reading rules tile_rows)
  evopuzzle_fuzz_sources(grids kernels/sliding frame)
  evopuzzle_fuzz_sources(others puzzles/jigsaw hints instance key tiles)
  evopuzzle_fuzz_sources(others puzzles/pictures picture)
  evopuzzle_fuzz_sources(others puzzles/tetris players setting)
  evopuzzle_fuzz_sources(others puzzles/tictactoe genomes players rules strategy_files)
  set_target_properties(evopuzzle_fuzz PROPERTIES UNITY_BUILD_MODE GROUP)

  foreach(target common eternity_boards fuzz)
    target_compile_options(evopuzzle_${target} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  target_link_libraries(evopuzzle_fuzz PRIVATE evopuzzle_eternity_boards ${XXHASH_LIBRARY})
  target_link_options(evopuzzle_fuzz PRIVATE -fsanitize=fuzzer)
endif()
