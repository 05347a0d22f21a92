find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(common)
