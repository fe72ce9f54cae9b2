#pragma once

#include <array>
#include <cstdint>
#include <vector>

// The states that passes and state blocks assign, as typed data.
namespace southpaw::hlsl {

/// Every state of Direct3D 9, 10 and 11 effects. Precompiled effects hold these numbers: add at the end.
enum class State : std::uint8_t {
    // Shaders and whole blocks: they have choices.
    vertex_shader,
    geometry_shader,
    pixel_shader,
    compute_shader,
    hull_shader,
    domain_shader,
    blend_state,
    depth_stencil_state,
    rasterizer_state,
    state_block,

    // Blending. The index is a colour target, or `every_index`.
    alpha_blend_enable,
    blend_enable,
    src_blend,
    dest_blend,
    blend_op,
    src_blend_alpha,
    dest_blend_alpha,
    blend_op_alpha,
    color_write_enable,
    render_target_write_mask,
    separate_alpha_blend_enable,
    alpha_to_coverage_enable,
    blend_factor,
    multi_sample_mask,

    // Depth and stencil.
    z_enable,
    z_write_enable,
    z_func,
    depth_enable,
    depth_write_mask,
    depth_func,
    stencil_enable,
    stencil_ref,
    stencil_mask,
    stencil_read_mask,
    stencil_write_mask,
    two_sided_stencil_mode,
    stencil_func,
    stencil_fail,
    stencil_z_fail,
    stencil_pass,
    ccw_stencil_func,
    ccw_stencil_fail,
    ccw_stencil_z_fail,
    ccw_stencil_pass,
    front_face_stencil_func,
    front_face_stencil_fail,
    front_face_stencil_depth_fail,
    front_face_stencil_pass,
    back_face_stencil_func,
    back_face_stencil_fail,
    back_face_stencil_depth_fail,
    back_face_stencil_pass,

    // The rasteriser. Direct3D 9 culls by winding, and biases in depth units.
    fill_mode,
    cull_mode,
    cull_face,
    front_counter_clockwise,
    depth_clip_enable,
    depth_bias,
    depth_bias_steps,
    depth_bias_clamp,
    slope_scale_depth_bias,
    slope_scaled_depth_bias,

    // Samplers. In a pass, the index is a slot.
    texture,
    sampler,
    address_u,
    address_v,
    address_w,
    border_color,
    min_filter,
    mag_filter,
    mip_filter,
    max_anisotropy,
    max_mip_level,
    mip_map_lod_bias,
    srgb_texture,
    element_index,
    displacement_map_offset,
    filter,
    comparison_func,
    mip_lod_bias,
    min_lod,
    max_lod,

    // Fixed function: the alpha test, fog, clipping, points and vertex processing.
    alpha_test_enable,
    alpha_func,
    alpha_ref,
    fog_enable,
    fog_color,
    fog_table_mode,
    fog_vertex_mode,
    fog_start,
    fog_end,
    fog_density,
    range_fog_enable,
    clipping,
    clip_plane_enable,
    point_size,
    point_size_min,
    point_size_max,
    point_sprite_enable,
    point_scale_enable,
    point_scale_a,
    point_scale_b,
    point_scale_c,
    shade_mode,
    vertex_blend,
    indexed_vertex_blend_enable,
    tween_factor,
    normalize_normals,
    wrap,
    fvf,
    world_transform,
    view_transform,
    projection_transform,
    texture_transform,

    // Fixed function: the material, and the light that the index names.
    lighting,
    ambient,
    specular_enable,
    local_viewer,
    color_vertex,
    ambient_material_source,
    diffuse_material_source,
    specular_material_source,
    emissive_material_source,
    material_ambient,
    material_diffuse,
    material_specular,
    material_emissive,
    material_power,
    light_enable,
    light_type,
    light_ambient,
    light_diffuse,
    light_specular,
    light_position,
    light_direction,
    light_range,
    light_falloff,
    light_attenuation0,
    light_attenuation1,
    light_attenuation2,
    light_theta,
    light_phi,

    // Fixed function: the texture stage that the index names.
    texture_factor,
    color_op,
    color_arg0,
    color_arg1,
    color_arg2,
    alpha_op,
    alpha_arg0,
    alpha_arg1,
    alpha_arg2,
    result_arg,
    constant,
    tex_coord_index,
    texture_transform_flags,
    bump_env_mat00,
    bump_env_mat01,
    bump_env_mat10,
    bump_env_mat11,
    bump_env_l_scale,
    bump_env_l_offset,

    // States that are not part of a RenderState.
    srgb_write_enable,
    scissor_test_enable,
    scissor_enable,
    multi_sample_antialias,
    multisample_enable,
    antialiased_line_enable,
    dither_enable,
    last_pixel,
    debug_monitor_token,
    patch_segments,
    patch_edge_style,
    position_degree,
    normal_degree,
    min_tessellation_level,
    max_tessellation_level,
    adaptive_tess_x,
    adaptive_tess_y,
    adaptive_tess_z,
    adaptive_tess_w,
    enable_adaptive_tessellation,
};

/// One scalar operation of an Expression. Only `evaluate` gives it meaning.
struct Step {
    std::uint8_t operation = 0;
    std::array<std::uint32_t, 3> operands{};
};

/// Up to 16 scalars that may be computed from uniforms.
struct Expression {
    std::vector<Step> steps;
    std::vector<std::uint32_t> results; ///< Indices of steps; or, if there are no steps, the scalars' bits.

    bool is_constant() const { return steps.empty(); }
};

/// What fills one slot of a shader, or what a state names.
struct SlotSource {
    /// Of EffectData::buffers for a b slot, and of EffectData::parameters for any other. A Direct3D 9 sampler
    /// fills both an s slot and the t slot of the same number.
    int index = 0;
    int element = 0; ///< Of an array.

    bool operator==(const SlotSource&) const = default;
};

struct StateAssignment {
    static constexpr int every_index = -1;
    static constexpr int null = -1;

    State state = State::vertex_shader;
    int index = 0;
    /// Booleans and enumerations are integers with Direct3D's numbers. A colour is four floats, a position or
    /// direction three, and a matrix sixteen, row by row.
    Expression value;
    /// For a state that names an object, `value` is an index into these. Each `index` is of
    /// EffectData::shaders for a shader and of EffectData::parameters for all else, or is `null`.
    std::vector<SlotSource> choices;
};

/// The states of a sampler, or of a blend, depth-stencil or rasteriser object.
struct StateBlock {
    bool direct3d9 = false; ///< Whose defaults hold for the states that it does not set.
    std::vector<StateAssignment> states;
};

} // namespace southpaw::hlsl
