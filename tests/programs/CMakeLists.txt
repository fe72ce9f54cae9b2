southpaw_add_tests(programs
    SOURCES effect_commands_test.cpp examples_test.cpp file_commands_test.cpp render_command_test.cpp
    LIBRARIES southpaw::assets southpaw::gpu nlohmann_json::nlohmann_json)
southpaw_add_tests(viewer SOURCES viewer_test.cpp LIBRARIES southpaw_gpu_test_support southpaw_viewer)
southpaw_add_tests(files SOURCES saved_files_test.cpp LIBRARIES southpaw_gpu_test_support southpaw::app)
if(WIN32)
    southpaw_leave_out("the tests that send signals, or limit files and memory")
else()
    southpaw_add_platform_code(files_tests SOURCES failure_posix_test.cpp)
    add_dependencies(files_tests southpaw)
endif()
add_dependencies(programs_tests examples southpaw southpaw_bench)
add_dependencies(window_tests hello southpaw)
