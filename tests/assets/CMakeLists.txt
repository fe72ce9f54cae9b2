pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

southpaw_add_tests(assets
    SOURCES image_test.cpp
    LIBRARIES southpaw::assets PkgConfig::libdeflate)
