southpaw_add_tests(texture_file
    SOURCES texture_file_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::render)
