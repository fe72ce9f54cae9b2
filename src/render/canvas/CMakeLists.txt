southpaw_extend_module(render
    SOURCES
        canvas.cpp
        canvas_shapes.cpp
        polygons.cpp
        premultiplier.cpp
        sprite_atlas.cpp
        sprite_drawer.cpp
        sprite_queue.cpp
)
southpaw_embed_shaders(southpaw_render canvas premultiply)
