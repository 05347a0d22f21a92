add_library(evopuzzle_common STATIC encoding.cpp files.cpp ga_settings.cpp json.cpp settings.cpp table.cpp text.cpp)
add_library(evopuzzle::common ALIAS evopuzzle_common)
target_link_libraries(evopuzzle_common PUBLIC evopuzzle::evolution fmt::fmt nlohmann_json::nlohmann_json)
