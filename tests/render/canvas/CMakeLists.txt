southpaw_add_tests(canvas
    SOURCES batching_test.cpp shape_test.cpp sprite_test.cpp state_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::render)
