cmake_minimum_required(VERSION 3.22)
project(colouring CXX)

if(EVOPUZZLE_URL)
  include(FetchContent)
  FetchContent_Declare(evopuzzle GIT_REPOSITORY ${EVOPUZZLE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(evopuzzle)
else()
  find_package(evopuzzle 0.1 REQUIRED)
endif()

add_executable(colouring)
evopuzzle_add_kernels(colouring colouring.cu)
target_link_libraries(colouring PRIVATE evopuzzle::evopuzzle)
