southpaw_extend_module(render
    SOURCES
        implied_technique.cpp
        post_chain.cpp
        procedural_texture.cpp
        screen_painter.cpp
        script.cpp
        script_runner.cpp
        script_targets.cpp
        target_texture.cpp
)
southpaw_embed_shaders(southpaw_render post)
