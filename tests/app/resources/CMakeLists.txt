southpaw_add_tests(resources
    SOURCES cache_test.cpp properties_test.cpp recovery_test.cpp reload_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::app)
