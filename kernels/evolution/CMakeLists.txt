add_library(evopuzzle_evolution STATIC search.cpp)
add_library(evopuzzle::evolution ALIAS evopuzzle_evolution)
target_link_libraries(evopuzzle_evolution PUBLIC evopuzzle::device)
