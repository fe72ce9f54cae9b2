southpaw_add_tests(scene
    SOURCES geometry_test.cpp scene_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::render)
