find_package(JPEG REQUIRED)

southpaw_add_tests(image
    SOURCES image_edit_test.cpp image_test.cpp large_jpeg_test.cpp
    LIBRARIES southpaw::assets JPEG::JPEG PkgConfig::libdeflate)
