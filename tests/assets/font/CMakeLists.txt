southpaw_add_tests(font
    SOURCES bake_test.cpp font_test.cpp
    LIBRARIES southpaw::assets)
