find_package(utf8cpp REQUIRED)

southpaw_extend_module(render
    LIBRARIES utf8cpp
    SOURCES
        canvas_text.cpp
        font.cpp
        glyph_set.cpp
        stroke_font.cpp
)
