find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

add_library(evopuzzle_run STATIC
  chart.cpp checkpoint.cpp console.cpp devices.cpp driver.cpp exit_status.cpp history.cpp json_lines.cpp keeper.cpp
  plan.cpp progress.cpp records.cpp report.cpp result.cpp run_directory.cpp selftest.cpp series.cpp signals.cpp
  solve.cpp status.cpp stops.cpp verify.cpp wording.cpp)
add_library(evopuzzle::run ALIAS evopuzzle_run)
target_include_directories(evopuzzle_run SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(evopuzzle_run PUBLIC evopuzzle::common PRIVATE ${XXHASH_LIBRARY})
