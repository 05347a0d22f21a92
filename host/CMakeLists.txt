# Nothing here is hot, and -O1 builds sooner.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O1>)
add_compile_definitions(EVO_VERSION="${PROJECT_VERSION}")

foreach(folder run store process cluster report commands library python)
  add_subdirectory(${folder})
endforeach()
