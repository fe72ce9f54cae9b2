southpaw_add_tests(font
    SOURCES font_test.cpp
    LIBRARIES southpaw::assets PkgConfig::libdeflate)
