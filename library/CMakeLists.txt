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
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ../kernels/device/*.h ../kernels/device/*/*.h ../kernels/evolution/*.h ../puzzles/common/*.h ../host/run/*.h *.h)
list(APPEND headers host/commands/command.h host/commands/program.h host/commands/search_options.h
                    host/commands/values.h)
set(copies "")
foreach(header IN LISTS headers)
  string(REGEX REPLACE "^library/" "" name ${header})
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
