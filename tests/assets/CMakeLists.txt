pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

southpaw_add_tests(assets
    SOURCES font_test.cpp image_test.cpp model_test.cpp
    LIBRARIES southpaw::assets PkgConfig::libdeflate)
