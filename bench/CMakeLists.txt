find_package(benchmark REQUIRED)

add_executable(evopuzzle_bench support/devices.cpp kernels/evolution.cpp kernels/jigsaw.cpp)
target_link_libraries(evopuzzle_bench PRIVATE benchmark::benchmark_main evopuzzle_jigsaw queens)
