# The Python package's compiled part. pip builds it, and so do the tests if their Python has nanobind.
if(SKBUILD)
  set(need REQUIRED)
elseif(NOT EVOPUZZLE_TESTS OR CMAKE_BUILD_TYPE STREQUAL Sanitize)
  return()
elseif(EXISTS ${PROJECT_SOURCE_DIR}/build/venv/bin/python)
  set(Python_EXECUTABLE ${PROJECT_SOURCE_DIR}/build/venv/bin/python CACHE FILEPATH "The Python of the package's tests")
endif()

find_package(Python 3.10 QUIET ${need} COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  find_package(nanobind CONFIG QUIET ${need})
endif()
if(NOT nanobind_FOUND)
  message(STATUS "evopuzzle: no nanobind, so the Python package is not tested")
  return()
endif()

set(CMAKE_UNITY_BUILD OFF)  # for nanobind's own library
nanobind_add_module(evopuzzle_python NOMINSIZE NB_SUPPRESS_WARNINGS call.cpp module.cpp monitor.cpp pillow_codec.cpp puzzles.cpp)
target_compile_options(nanobind-static PRIVATE -w)
target_link_libraries(evopuzzle_python PRIVATE evopuzzle_commands)
target_link_options(evopuzzle_python PRIVATE LINKER:--exclude-libs,ALL)  # another module may have its own CUDA runtime

# In a build, the folder `python` can go on the PYTHONPATH.
set(package ${PROJECT_BINARY_DIR}/python/evopuzzle)
set_target_properties(evopuzzle_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} UNITY_BUILD ON)
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/evopuzzle evopuzzle/*.py)
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/evopuzzle/${source} ${package}/${source} SYMBOLIC)
endforeach()
install(TARGETS evopuzzle_python DESTINATION evopuzzle COMPONENT python EXCLUDE_FROM_ALL)
