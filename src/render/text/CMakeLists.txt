pkg_check_modules(fribidi REQUIRED IMPORTED_TARGET fribidi)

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
    pkg_check_modules(libunibreak REQUIRED IMPORTED_TARGET libunibreak)
    southpaw_add_platform_code(southpaw_render SOURCES line_breaker_unibreak.cpp LIBRARIES PkgConfig::libunibreak)
endif()
