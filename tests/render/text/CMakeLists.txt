southpaw_add_tests(text
    SOURCES bitmap_text_test.cpp layout_test.cpp outline_text_test.cpp
    LIBRARIES southpaw_gpu_test_support southpaw::render)
