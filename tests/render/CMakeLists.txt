southpaw_add_tests(render
    SOURCES effect_test.cpp fixed_function_passes_test.cpp fixed_function_states_test.cpp fixed_function_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::render)

add_subdirectory(canvas)
add_subdirectory(post)
add_subdirectory(scene)
add_subdirectory(scene_file)
add_subdirectory(steady)
add_subdirectory(text)
add_subdirectory(texture)
