# The manual, held against the program.
add_test(NAME manual.references COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-references $<TARGET_FILE:evopuzzle>)
if(NOT TARGET evopuzzle_opencv)
  return()
endif()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages ITEMS --help)
  cmake_path(GET page STEM name)
  string(REPLACE -- "" name ${name})
  add_test(NAME manual.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-commands $<TARGET_FILE:evopuzzle> ${page})
  set_tests_properties(manual.${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
