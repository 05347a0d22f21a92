add_library(evopuzzle_sliding_kernels STATIC beam.cpp frame.cpp path_beam.cpp patterns.cpp)
evopuzzle_add_kernels(evopuzzle_sliding_kernels beam.cu sliding.cu)
target_link_libraries(evopuzzle_sliding_kernels PUBLIC evopuzzle::evolution)
