southpaw_find_library(assets libdeflate PKG_CONFIG DEBIAN libdeflate-dev)
southpaw_find_library(assets ZLIB DEBIAN zlib1g-dev)

southpaw_add_module(assets USES core LIBRARIES PkgConfig::libdeflate ZLIB::ZLIB SOURCES inflate.cpp)

add_subdirectory(font)
add_subdirectory(image)
add_subdirectory(model)
