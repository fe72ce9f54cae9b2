southpaw_find_library(assets JPEG DEBIAN libjpeg-dev)
southpaw_find_library(assets Threads)

southpaw_extend_module(assets
    LIBRARIES JPEG::JPEG Threads::Threads
    SOURCES
        bc6h.cpp
        bc7.cpp
        block_compression.cpp
        bmp.cpp
        bptc.cpp
        convert.cpp
        dds.cpp
        dds_format.cpp
        dds_texels.cpp
        edit.cpp
        image_file.cpp
        jpeg.cpp
        mips.cpp
        pixels.cpp
        png.cpp
        png_filter.cpp
        resize.cpp
        texel_codec.cpp
        tga.cpp
)
