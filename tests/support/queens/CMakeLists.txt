add_library(queens STATIC queens.cpp)
evopuzzle_add_kernels(queens queens.cu)
target_link_libraries(queens PUBLIC evopuzzle::common)
