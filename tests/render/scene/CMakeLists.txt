southpaw_add_tests(scene
    SOURCES batching_test.cpp fast_paths_test.cpp geometry_test.cpp material_test.cpp scene_test.cpp semantics_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::render)
