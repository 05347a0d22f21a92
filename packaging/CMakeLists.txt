# What `cmake --install` installs. Each component is a package: see cpack.cmake.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(share ${CMAKE_INSTALL_DATADIR})

# The program. It looks for its modules in ../lib/evopuzzle, so that it runs from wherever it is put.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set_property(TARGET evopuzzle APPEND PROPERTY INSTALL_RPATH $ORIGIN/../lib/evopuzzle)
install(TARGETS evopuzzle RUNTIME_DEPENDENCY_SET needed DESTINATION bin)
foreach(module evopuzzle_opencv evopuzzle_mpi)
  if(TARGET ${module})
    install(TARGETS ${module} DESTINATION lib/evopuzzle)
  endif()
endforeach()
install(DIRECTORY ../data DESTINATION ${share}/evopuzzle)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ../README.md ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

# install_printed(<file> <destination> <the arguments with which the program prints it>...)
function(install_printed file destination)
  add_custom_command(OUTPUT ${file} COMMAND evopuzzle ${ARGN} > ${file} DEPENDS evopuzzle)
  target_sources(evopuzzle_printed PRIVATE ${file})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${destination})
endfunction()
set(zsh_folder site-functions)
if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
  set(zsh_folder vendor-completions)
endif()
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_target(evopuzzle_printed ALL)
  install_printed(evopuzzle.1 ${CMAKE_INSTALL_MANDIR}/man1 man)
  install_printed(evopuzzle.bash ${share}/bash-completion/completions completion bash)
  install_printed(_evopuzzle ${share}/zsh/${zsh_folder} completion zsh)
  install_printed(evopuzzle.fish ${share}/fish/vendor_completions.d completion fish)
endif()

# The library.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME dev)
set(package_folder lib/cmake/evopuzzle)
set_target_properties(evopuzzle_library PROPERTIES EXPORT_NAME evopuzzle)
foreach(part program report cluster process store driver run common evolution device)
  set_target_properties(evopuzzle_${part} PROPERTIES EXPORT_NAME ${part})
  list(APPEND parts evopuzzle_${part})
endforeach()
install(TARGETS evopuzzle_library ${parts} EXPORT evopuzzle-targets
        ARCHIVE DESTINATION lib/evopuzzle INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT evopuzzle-targets NAMESPACE evopuzzle:: DESTINATION ${package_folder})
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/evopuzzle TYPE INCLUDE)
install(DIRECTORY ../tests/example DESTINATION ${share}/evopuzzle)
configure_file(evopuzzle-config.cmake.in evopuzzle-config.cmake @ONLY)
write_basic_package_version_file(evopuzzle-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ../cmake/kernels.cmake ${CMAKE_CURRENT_BINARY_DIR}/evopuzzle-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/evopuzzle-config-version.cmake
        DESTINATION ${package_folder})

# For the archive alone: the libraries that the program always needs. The wheel takes their licences too.
find_package(ICU REQUIRED COMPONENTS data)  # a run path finds only the libraries that the program itself names
target_link_options(evopuzzle PRIVATE LINKER:--push-state,--no-as-needed,${ICU_DATA_LIBRARY},--pop-state)
install(RUNTIME_DEPENDENCY_SET needed DESTINATION lib/evopuzzle COMPONENT libraries EXCLUDE_FROM_ALL
        PRE_INCLUDE_REGEXES "^lib(fmt|tbb|xxhash|icu[a-z0-9]+|re2|absl_.+|csv|pugixml|b64)\\." PRE_EXCLUDE_REGEXES ".")
foreach(name fmt tbb xxhash icu re2 absl csv pugixml b64)
  file(GLOB licence /usr/share/doc/lib${name}-dev/copyright)
  install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${name}
          COMPONENT libraries EXCLUDE_FROM_ALL)
  install(FILES ${licence} DESTINATION evopuzzle/licences RENAME ${name} COMPONENT python EXCLUDE_FROM_ALL)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The evopuzzle authors" CACHE STRING "The maintainer that a .deb names")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/cpack.cmake)
set(CPACK_PACKAGE_FILE_NAME evopuzzle-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
include(CPack)
