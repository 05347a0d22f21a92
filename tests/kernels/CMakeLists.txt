evopuzzle_add_test(device_test SOURCES device/primitives_test.cpp)
