southpaw_extend_module(render
    SOURCES
        canvas.cpp
        premultiplier.cpp
        sprite_batcher.cpp
)
southpaw_embed_shaders(southpaw_render canvas premultiply)
