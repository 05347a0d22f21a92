add_library(evopuzzle_evolution STATIC ga_search.cpp search.cpp)
add_library(evopuzzle::evolution ALIAS evopuzzle_evolution)
evopuzzle_add_kernels(evopuzzle_evolution phases.cu)
