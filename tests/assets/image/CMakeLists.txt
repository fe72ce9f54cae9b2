southpaw_add_tests(image
    SOURCES image_edit_test.cpp image_test.cpp
    LIBRARIES southpaw::assets PkgConfig::libdeflate)
