add_library(evopuzzle_driver STATIC batch.cpp device_choice.cpp forecast.cpp planning.cpp run_search.cpp stops.cpp trials.cpp verify.cpp)
target_link_libraries(evopuzzle_driver PUBLIC evopuzzle::common)
