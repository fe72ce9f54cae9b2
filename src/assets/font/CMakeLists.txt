find_package(utf8cpp REQUIRED)
southpaw_find_library(assets Freetype DEBIAN libfreetype-dev)
southpaw_find_library(assets harfbuzz PKG_CONFIG DEBIAN libharfbuzz-dev)
southpaw_find_library(assets pugixml DEBIAN libpugixml-dev)

southpaw_extend_module(assets
    LIBRARIES Freetype::Freetype PkgConfig::harfbuzz pugixml::pugixml $<BUILD_INTERFACE:utf8cpp>
    SOURCES
        bake.cpp
        binary_form.cpp
        characters.cpp
        distance_field.cpp
        font_file.cpp
        pages.cpp
        save.cpp
        system_font.cpp
        text_form.cpp
        typeface.cpp
        xml_form.cpp
)

if(WIN32)
    southpaw_find_library(assets ZLIB) # For a static FreeType.
    southpaw_add_platform_code(southpaw_assets SOURCES system_faces_directwrite.cpp LIBRARIES dwrite ZLIB::ZLIB)
else()
    southpaw_find_library(assets fontconfig PKG_CONFIG DEBIAN libfontconfig-dev)
    southpaw_add_platform_code(southpaw_assets SOURCES system_faces_fontconfig.cpp LIBRARIES PkgConfig::fontconfig)
endif()
