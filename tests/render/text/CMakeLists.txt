southpaw_add_tests(text
    SOURCES text_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::render)
