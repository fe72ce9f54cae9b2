southpaw_extend_module(render
    SOURCES
        camera.cpp
        effect_drawer.cpp
        instance_queues.cpp
        mesh.cpp
        model.cpp
        scene.cpp
        shapes.cpp
        standard_material.cpp
        surface_frames.cpp
)
southpaw_embed_shaders(southpaw_render plain_mesh standard)
