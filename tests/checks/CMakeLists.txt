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
    add_test(NAME no-spills.${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/no-spills ${CMAKE_CUDA_COMPILER} ${PROJECT_SOURCE_DIR} ${folder})
    set_tests_properties(no-spills.${name} PROPERTIES COST 50)  # long tests start first
  endforeach()
endif()
