find_package(Freetype REQUIRED)
find_package(pugixml REQUIRED)
find_package(utf8cpp REQUIRED)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)

southpaw_extend_module(assets
    LIBRARIES Freetype::Freetype PkgConfig::fontconfig PkgConfig::harfbuzz pugixml::pugixml utf8cpp
    SOURCES
        bake.cpp
        binary_form.cpp
        characters.cpp
        distance_field.cpp
        font_file.cpp
        pages.cpp
        save.cpp
        system_faces_fontconfig.cpp
        text_form.cpp
        typeface.cpp
        xml_form.cpp
)
