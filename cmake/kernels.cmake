# evopuzzle_add_kernels(<target> <source.cu>...)
#
# Adds kernel sources to a target, built once for each back end: by the host compiler for each instruction set,
# and by nvcc. See kernels/device/build.h for the source's side.
function(evopuzzle_add_kernels target)
  set(flags_avx2 -mavx2 -mbmi -mbmi2)
  set(flags_avx512 ${flags_avx2} -mavx512bw -mavx512dq -mavx512vl -mavx512cd -mprefer-vector-width=512)

  # Narrowest first: of a function that several objects define, the linker keeps the first.
  set(backends portable)
  if(EVOPUZZLE_HAS_X86_BUILDS)
    list(APPEND backends avx2 avx512)
  endif()
  if(EVOPUZZLE_HAS_CUDA)
    list(APPEND backends cuda)
  endif()

  # Each source is a unit, or in a unity build they all make one.
  set(units "")
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM unit)
    if(CMAKE_UNITY_BUILD)
      set(unit kernels)
    endif()
    list(APPEND units ${unit})
    string(APPEND includes_${unit} "#include \"${source}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES units)

  foreach(backend IN LISTS backends)
    if(backend STREQUAL cuda)
      set(suffix cu)
      set(flags --fmad=false --expt-relaxed-constexpr)
    else()
      set(suffix ${backend}.cpp)
      set(flags -O3 -ffp-contract=off -fno-math-errno ${flags_${backend}})
    endif()
    foreach(unit IN LISTS units)
      set(file ${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels/${unit}.${suffix})
      file(CONFIGURE OUTPUT ${file} CONTENT "${includes_${unit}}")
      target_sources(${target} PRIVATE ${file})
      set_source_files_properties(${file} PROPERTIES
        COMPILE_OPTIONS "${flags}"
        COMPILE_DEFINITIONS "EVO_BUILD=on_${backend};EVO_BACKEND=${backend}")
    endforeach()
  endforeach()
  target_link_libraries(${target} PUBLIC evopuzzle::device)
endfunction()
