evopuzzle_add_test(device_test SOURCES device/primitives_test.cpp)
evopuzzle_add_test(evolution_test SOURCES evolution/ga_test.cpp evolution/selection_test.cpp LIBRARIES queens)
