southpaw_find_library(render fribidi PKG_CONFIG DEBIAN libfribidi-dev)

southpaw_extend_module(render
    LIBRARIES PkgConfig::fribidi
    SOURCES
        bitmap_glyphs.cpp
        canvas_text.cpp
        face_list.cpp
        font.cpp
        font_state.cpp
        glyph_atlas.cpp
        layout_cache.cpp
        outline_glyphs.cpp
        paragraph.cpp
        stroke_font.cpp
        text.cpp
        typesetter.cpp
)

if(WIN32)
    southpaw_add_platform_code(southpaw_render SOURCES line_breaker_directwrite.cpp LIBRARIES dwrite)
else()
    southpaw_find_library(render libunibreak PKG_CONFIG DEBIAN libunibreak-dev)
    southpaw_add_platform_code(southpaw_render SOURCES line_breaker_unibreak.cpp LIBRARIES PkgConfig::libunibreak)
endif()
