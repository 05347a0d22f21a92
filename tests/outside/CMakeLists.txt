# evopuzzle as others meet it: installed, or inside their project. Both build ../example.
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
  return()  # its libraries link only with the sanitizers' own
endif()
add_test(NAME outside.installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed ${PROJECT_BINARY_DIR})
add_test(NAME outside.fetched COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fetched)
set_tests_properties(outside.installed outside.fetched PROPERTIES COST 90)
if(EVOPUZZLE_HAS_CUDA)
  set_tests_properties(outside.installed PROPERTIES ENVIRONMENT CUDACXX=${CMAKE_CUDA_COMPILER})
endif()

# The linters read the examples, and through them problem.h, by this target's commands.
add_library(colouring OBJECT EXCLUDE_FROM_ALL)
evopuzzle_add_kernels(colouring ../example/colouring.cu ../example/salesman.cu)
target_include_directories(colouring PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(colouring PRIVATE evopuzzle::common)
add_dependencies(colouring evopuzzle_headers)
