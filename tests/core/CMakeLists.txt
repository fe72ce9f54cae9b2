southpaw_add_tests(core SOURCES file_test.cpp image_test.cpp math_test.cpp text_test.cpp toml_test.cpp)
