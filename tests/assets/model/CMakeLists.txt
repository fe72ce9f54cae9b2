southpaw_add_tests(model
    SOURCES model_test.cpp
    LIBRARIES southpaw::assets PkgConfig::libdeflate)
