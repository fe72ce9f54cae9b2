southpaw_add_tests(image
    SOURCES image_test.cpp
    LIBRARIES southpaw::assets PkgConfig::libdeflate)
