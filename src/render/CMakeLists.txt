find_package(utf8cpp REQUIRED)

southpaw_add_module(render
    USES hlsl assets gpu
    LIBRARIES utf8cpp
    SOURCES
        camera.cpp
        canvas.cpp
        effect.cpp
        effect_binder.cpp
        effect_drawer.cpp
        effect_parameter.cpp
        effect_program.cpp
        effect_state.cpp
        fixed_function/constants.cpp
        fixed_function/fixed_function.cpp
        fixed_function/keys.cpp
        fixed_function/pass_states.cpp
        fixed_function/pipeline.cpp
        fixed_function/shader_cache.cpp
        fixed_function/shader_variants.cpp
        font.cpp
        glyph_set.cpp
        instance_queues.cpp
        mesh.cpp
        model.cpp
        premultiplier.cpp
        scene.cpp
        shapes.cpp
        sprite_batcher.cpp
        standard_material.cpp
        standard_semantics.cpp
        stroke_font.cpp
        surface_frames.cpp
        texture_file.cpp
)
southpaw_embed_shaders(southpaw_render canvas fixed_function fixed_function_epilogue plain_mesh premultiply standard)
