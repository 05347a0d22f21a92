# The whole command line, over a puzzle that needs no files.
add_executable(queens_program support/queens_program.cpp)
target_link_libraries(queens_program PRIVATE evopuzzle_program queens)
target_compile_options(queens_program PRIVATE -O0)

evopuzzle_add_test(host_test
  SOURCES commands/compare_test.cpp
          commands/eternity_test.cpp
          commands/jigsaw_damage_test.cpp
          commands/jigsaw_test.cpp
          commands/lists_test.cpp
          commands/mpirun_test.cpp
          commands/outputs_test.cpp
          commands/sliding_test.cpp
          commands/sudoku_test.cpp
          commands/tetris_test.cpp
          commands/tictactoe_test.cpp
          commands/options_test.cpp commands/process_test.cpp run/contract_test.cpp run/directory_test.cpp
          run/kept_finds_test.cpp
          run/ranks_test.cpp run/reading_test.cpp run/run_search_test.cpp run/solve_test.cpp support/countdown.cpp
          support/process.cpp support/thread_ranks.cpp
  LIBRARIES evopuzzle_commands queens)
add_dependencies(host_test evopuzzle queens_program)
if(CMAKE_CUDA_COMPILER AND CMAKE_CUDA_RUNTIME_LIBRARY STREQUAL Shared)
  foreach(mock old_card old_driver)
    add_library(${mock} MODULE support/mock_cuda/${mock}.cpp)
    target_include_directories(${mock} SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
    add_dependencies(host_test ${mock})
  endforeach()
  set(mocks $<TARGET_FILE_DIR:old_card>)
endif()
if(TARGET evopuzzle_mpi AND MPIEXEC_EXECUTABLE)
  set(mpirun ${MPIEXEC_EXECUTABLE})
endif()
target_compile_definitions(host_test PRIVATE
  EVO_CUDA_MOCKS="${mocks}"
  EVO_MPIRUN="${mpirun}"
  EVO_SOURCE="${PROJECT_SOURCE_DIR}"
  EVO_PROGRAM="$<TARGET_FILE:evopuzzle>"
  EVO_QUEENS_PROGRAM="$<TARGET_FILE:queens_program>"
  EVO_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
