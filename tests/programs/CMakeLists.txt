southpaw_add_tests(programs
    SOURCES effect_commands_test.cpp examples_test.cpp file_commands_test.cpp render_command_test.cpp
    LIBRARIES southpaw::assets southpaw::gpu nlohmann_json::nlohmann_json)
southpaw_add_tests(viewer SOURCES viewer_test.cpp LIBRARIES southpaw_gpu_test_support southpaw_viewer)
add_dependencies(programs_tests examples southpaw southpaw_bench)
add_dependencies(window_tests hello southpaw)
