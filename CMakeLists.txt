cmake_minimum_required(VERSION 3.22)
project(evopuzzle VERSION 0.1.0 DESCRIPTION "Evolves answers to puzzles, on CUDA and on the CPU" LANGUAGES CXX)

option(EVOPUZZLE_CUDA "Build the CUDA back end if nvcc is found" ON)
option(EVOPUZZLE_PICTURES "Read and write pictures if OpenCV is found" ON)
option(EVOPUZZLE_TESTS "Build the tests and benchmarks" OFF)
option(EVOPUZZLE_WERROR "Treat warnings as errors" OFF)

include(cmake/toolchain.cmake)
include(cmake/kernels.cmake)

add_subdirectory(kernels)
add_subdirectory(puzzles)
add_subdirectory(host)

if(EVOPUZZLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
