find_package(ZLIB REQUIRED)

southpaw_add_tests(limits SOURCES cut_test.cpp refusal_test.cpp LIBRARIES southpaw::render ZLIB::ZLIB)
add_dependencies(limits_tests southpaw)
