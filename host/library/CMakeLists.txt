# What other projects use: the target evopuzzle::evopuzzle, and headers under <evopuzzle/...>.
add_library(evopuzzle_library STATIC problem_kind.cpp tables.cpp)
add_library(evopuzzle::evopuzzle ALIAS evopuzzle_library)
target_link_libraries(evopuzzle_library PUBLIC evopuzzle_program)
if(TARGET evopuzzle_mpi)  # another project's program finds the module on its run path
  target_link_options(evopuzzle_library INTERFACE
    "$<BUILD_INTERFACE:LINKER:-rpath,$<TARGET_FILE_DIR:evopuzzle_mpi>>"
    "$<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/lib/evopuzzle>")
endif()

# Our headers name each other from the root of the tree. Copies that name each other from `evopuzzle/` keep our
# folders' names out of other projects' include paths.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.h
  ../../kernels/device/*.h ../../kernels/device/*/*.h ../../kernels/evolution/*.h ../../puzzles/common/*.h
  ../run/*.h ../store/*.h ../process/*.h ../cluster/*.h ../report/*.h)
list(REMOVE_ITEM headers host/report/comparison.h host/report/convergence.h host/run/batch.h
                         host/store/list_records.h host/store/list_store.h)
foreach(name command exit_status program runs search_options selftest series solve values)
  list(APPEND headers host/commands/${name}.h)
endforeach()
set(copies "")
foreach(header IN LISTS headers)
  string(REGEX REPLACE "^host/library/" "" name ${header})
  set(copy ${PROJECT_BINARY_DIR}/include/evopuzzle/${name})
  add_custom_command(OUTPUT ${copy} COMMENT "Publishing evopuzzle/${name}" VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFROM=${PROJECT_SOURCE_DIR}/${header} -DTO=${copy}
            -P ${PROJECT_SOURCE_DIR}/cmake/publish_header.cmake
    DEPENDS ${PROJECT_SOURCE_DIR}/${header} ${PROJECT_SOURCE_DIR}/cmake/publish_header.cmake)
  list(APPEND copies ${copy})
endforeach()
add_custom_target(evopuzzle_headers DEPENDS ${copies})
add_dependencies(evopuzzle_library evopuzzle_headers)
target_include_directories(evopuzzle_library SYSTEM INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)

# The headers and the target of 0.1 that have since moved.
foreach(name chart checkpoint cluster console crew devices driver exit_status history json_lines keeper launch network
             plan progress records report result run_directory selftest series signals solve status wording)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/evopuzzle/host/run/${name}.h
       CONTENT "#include <evopuzzle/release_0_1.h>\n")
endforeach()
add_library(evopuzzle_run INTERFACE)
add_library(evopuzzle::run ALIAS evopuzzle_run)
target_link_libraries(evopuzzle_run INTERFACE evopuzzle_program)
