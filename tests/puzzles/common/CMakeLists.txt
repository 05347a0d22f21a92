evopuzzle_add_test(common_test SOURCES files_test.cpp text_test.cpp)
