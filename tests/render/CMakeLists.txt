southpaw_add_tests(render
    SOURCES canvas_test.cpp effect_test.cpp fixed_function_passes_test.cpp fixed_function_states_test.cpp fixed_function_test.cpp
            geometry_test.cpp scene_test.cpp text_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::render)
