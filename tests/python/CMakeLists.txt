# The Python package, against the program of the same build.
if(NOT TARGET evopuzzle_python OR NOT TARGET evopuzzle_opencv)
  return()
endif()
get_directory_property(python DIRECTORY ${PROJECT_SOURCE_DIR}/host/python DEFINITION Python_EXECUTABLE)
set(pytest ${python} -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR})
set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python EVOPUZZLE=$<TARGET_FILE:evopuzzle>)

add_test(NAME python COMMAND ${pytest} -k "not gpu")
set_tests_properties(python PROPERTIES COST 50 ENVIRONMENT "${environment}")
if(EVOPUZZLE_HAS_CUDA)
  add_test(NAME python.on_gpu COMMAND ${PROJECT_SOURCE_DIR}/tests/support/on-gpu ${pytest} -k gpu)
  set_tests_properties(python.on_gpu PROPERTIES LABELS gpu ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "1 skipped")
endif()
