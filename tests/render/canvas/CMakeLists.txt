southpaw_add_tests(canvas
    SOURCES canvas_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::render)
