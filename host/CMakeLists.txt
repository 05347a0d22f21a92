# Nothing here is hot, and -O1 builds sooner.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O1>)
add_compile_definitions(EVO_VERSION="${PROJECT_VERSION}")

add_subdirectory(run)
add_subdirectory(commands)
