find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(common)
add_subdirectory(pictures)
add_subdirectory(jigsaw)
add_subdirectory(eternity)
add_subdirectory(tetris)
