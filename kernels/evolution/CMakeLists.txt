add_library(evopuzzle_evolution STATIC covariance.cpp ga_search.cpp ranks.cpp search.cpp)
add_library(evopuzzle::evolution ALIAS evopuzzle_evolution)
evopuzzle_add_kernels(evopuzzle_evolution distributions.cu phases.cu)
