find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

add_library(evopuzzle_store STATIC checkpoint.cpp checkpointer.cpp directory_lock.cpp history.cpp kept_finds.cpp
                                   list_records.cpp list_store.cpp records.cpp run_directory.cpp run_store.cpp
                                   run_writer.cpp)
target_include_directories(evopuzzle_store SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(evopuzzle_store PUBLIC evopuzzle_driver PRIVATE ${XXHASH_LIBRARY})
