# Checks on the compiled code itself.
if(EVOPUZZLE_HAS_X86_BUILDS)
  add_test(NAME no-stray-vectors COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/no-stray-vectors $<TARGET_FILE:evopuzzle>)
endif()

if(EVOPUZZLE_HAS_CUDA)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*/*.cu)
  list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    cmake_path(GET folder FILENAME name)
    add_test(NAME budgets.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/budgets ${PROJECT_BINARY_DIR} ${name})
    set_tests_properties(budgets.${name} PROPERTIES
      ENVIRONMENT CUDACXX=${CMAKE_CUDA_COMPILER}
      COST 50)  # long tests start first
  endforeach()
endif()
