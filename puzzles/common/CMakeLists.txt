add_library(evopuzzle_common STATIC files.cpp ga_settings.cpp settings.cpp text.cpp)
add_library(evopuzzle::common ALIAS evopuzzle_common)
target_link_libraries(evopuzzle_common PUBLIC evopuzzle::evolution fmt::fmt nlohmann_json::nlohmann_json)
