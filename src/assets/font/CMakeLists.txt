find_package(Freetype REQUIRED)
find_package(pugixml REQUIRED)
find_package(utf8cpp REQUIRED)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz)

southpaw_extend_module(assets
    LIBRARIES Freetype::Freetype PkgConfig::harfbuzz pugixml::pugixml utf8cpp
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
    find_package(ZLIB REQUIRED) # For a static FreeType.
    southpaw_add_platform_code(southpaw_assets SOURCES system_faces_directwrite.cpp LIBRARIES dwrite ZLIB::ZLIB)
else()
    pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
    southpaw_add_platform_code(southpaw_assets SOURCES system_faces_fontconfig.cpp LIBRARIES PkgConfig::fontconfig)
endif()
