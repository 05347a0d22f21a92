add_library(evopuzzle_eternity_kernels STATIC candidate_tables.cpp finishers.cpp hunt.cpp midgame.cpp openings.cpp quota.cpp
                                              route.cpp schedule.cpp start.cpp strategy.cpp)
evopuzzle_add_kernels(evopuzzle_eternity_kernels finishers.cu midgame.cu munoz.cu openings.cu)
target_link_libraries(evopuzzle_eternity_kernels PUBLIC evopuzzle::evolution)
