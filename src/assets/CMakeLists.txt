pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

southpaw_add_module(assets USES core LIBRARIES PkgConfig::libdeflate SOURCES inflate.cpp)

add_subdirectory(font)
add_subdirectory(image)
add_subdirectory(model)
