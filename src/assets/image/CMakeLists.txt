find_package(JPEG REQUIRED)

southpaw_extend_module(assets
    LIBRARIES JPEG::JPEG
    SOURCES
        block_compression.cpp
        bmp.cpp
        convert.cpp
        dds.cpp
        dds_format.cpp
        image_file.cpp
        jpeg.cpp
        mips.cpp
        pixels.cpp
        png.cpp
        png_filter.cpp
        tga.cpp
)
