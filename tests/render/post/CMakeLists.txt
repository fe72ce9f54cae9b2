southpaw_add_tests(post
    SOURCES post_chain_test.cpp script_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::render)
