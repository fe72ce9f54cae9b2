pkg_check_modules(fribidi REQUIRED IMPORTED_TARGET fribidi)
pkg_check_modules(libunibreak REQUIRED IMPORTED_TARGET libunibreak)

southpaw_extend_module(render
    LIBRARIES PkgConfig::fribidi PkgConfig::libunibreak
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
