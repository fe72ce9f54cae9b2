find_package(JPEG REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

southpaw_add_module(assets
    SOURCES
        font/font_file.cpp font/page.cpp font/text_form.cpp
        image/block_compression.cpp image/bmp.cpp image/convert.cpp image/dds.cpp image/dds_format.cpp
        image/image_file.cpp image/jpeg.cpp image/mips.cpp image/pixels.cpp image/png.cpp image/tga.cpp
    USES core
    LIBRARIES JPEG::JPEG PkgConfig::libdeflate)
