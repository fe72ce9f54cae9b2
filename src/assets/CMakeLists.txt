find_package(JPEG REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

southpaw_add_module(assets
    SOURCES
        font/font_file.cpp font/page.cpp font/text_form.cpp
        image/block_compression.cpp image/bmp.cpp image/convert.cpp image/dds.cpp image/dds_format.cpp
        image/image_file.cpp image/jpeg.cpp image/mips.cpp image/pixels.cpp image/png.cpp
        image/png_filter.cpp image/tga.cpp
        model/assimp_import.cpp model/builder.cpp model/geometry.cpp model/gltf.cpp model/gltf_data.cpp
        model/gltf_material.cpp model/model_file.cpp model/mtl.cpp model/obj.cpp
        model/x_model.cpp model/x_syntax.cpp
        inflate.cpp
    USES core
    LIBRARIES JPEG::JPEG nlohmann_json::nlohmann_json PkgConfig::assimp PkgConfig::libdeflate)
