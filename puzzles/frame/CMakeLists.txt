add_library(evopuzzle_frame STATIC model.cpp model_files.cpp reading.cpp training.cpp)
target_link_libraries(evopuzzle_frame PUBLIC evopuzzle_frame_kernels evopuzzle_sudoku)
target_compile_options(evopuzzle_frame PRIVATE -ffp-contract=off)  # its networks must give the kernel's bits
