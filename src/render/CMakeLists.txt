southpaw_add_module(render
    USES hlsl assets gpu
    SOURCES
        effect.cpp
        effect_binder.cpp
        effect_parameter.cpp
        effect_program.cpp
        effect_reload.cpp
        effect_state.cpp
        fixed_function/constants.cpp
        fixed_function/fixed_function.cpp
        fixed_function/keys.cpp
        fixed_function/pass_states.cpp
        fixed_function/pipeline.cpp
        fixed_function/shader_cache.cpp
        fixed_function/shader_variants.cpp
        standard_semantics.cpp
        standard_values.cpp
        texture_file.cpp
)
southpaw_embed_shaders(southpaw_render fixed_function fixed_function_epilogue)

add_subdirectory(canvas)
add_subdirectory(post)
add_subdirectory(scene)
add_subdirectory(scene_file)
add_subdirectory(text)
