southpaw_extend_module(assets
    SOURCES
        font_file.cpp
        page.cpp
        text_form.cpp
)
