find_package(TBB REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

add_library(evopuzzle_device STATIC buffer.cpp device.cpp gauges.cpp stages.cpp cpu/cpu_device.cpp cpu/primitives.cpp)
add_library(evopuzzle::device ALIAS evopuzzle_device)
target_include_directories(evopuzzle_device SYSTEM PUBLIC ${RANDOM123_INCLUDE_DIR})
target_compile_definitions(evopuzzle_device PUBLIC
  EVO_HAS_CUDA=$<BOOL:${EVOPUZZLE_HAS_CUDA}> EVO_HAS_X86_BUILDS=$<BOOL:${EVOPUZZLE_HAS_X86_BUILDS}>)
target_link_libraries(evopuzzle_device PRIVATE TBB::tbb)
target_compile_features(evopuzzle_device PUBLIC cxx_std_20)

if(EVOPUZZLE_HAS_CUDA)
  target_sources(evopuzzle_device PRIVATE cuda/check.cpp cuda/cuda_device.cpp cuda/primitives.cu)
  target_include_directories(evopuzzle_device SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
endif()
