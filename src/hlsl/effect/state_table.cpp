#include "hlsl/effect/state_table.hpp"

#include <southpaw/core/names.hpp>

#include <algorithm>

namespace southpaw::hlsl {

namespace {

/// Calls `visit(name, value)` for each word of a list. As in an enum, a name with no number follows the one
/// before it; names that are joined by `/` are alike.
template <class Visit>
constexpr void for_each_name(std::string_view list, Visit&& visit) {
    const auto cut = [](std::string_view& text, char separator) {
        const std::string_view part = text.substr(0, text.find(separator));
        text.remove_prefix(std::min(text.size(), part.size() + 1));
        return part;
    };
    for (std::uint32_t value = 0; !list.empty(); ++value) {
        std::string_view number = cut(list, ' ');
        std::string_view names = cut(number, '=');
        value = number.empty() ? value : 0;
        for (const char digit : number) {
            value = value * 10 + static_cast<std::uint32_t>(digit - '0');
        }
        while (!names.empty()) {
            visit(cut(names, '/'), value);
        }
    }
}

constexpr StateType one_of(std::string_view names) {
    StateType type{StateValue::enumeration, names};
    for_each_name(names, [&](std::string_view, std::uint32_t value) {
        type.valid[value / 64] |= std::uint64_t{1} << value % 64;
    });
    return type;
}

constexpr StateType flags(std::string_view names) {
    return {StateValue::integer, names};
}

constexpr std::string_view blend_factors =
    "Zero=1 One SrcColor/Src_Color InvSrcColor/Inv_Src_Color SrcAlpha/Src_Alpha InvSrcAlpha/Inv_Src_Alpha "
    "DestAlpha/Dest_Alpha InvDestAlpha/Inv_Dest_Alpha DestColor/Dest_Color InvDestColor/Inv_Dest_Color "
    "SrcAlphaSat/Src_Alpha_Sat BothSrcAlpha BothInvSrcAlpha BlendFactor/Blend_Factor "
    "InvBlendFactor/Inv_Blend_Factor "
    "SrcColor2/Src1_Color InvSrcColor2/Inv_Src1_Color Src1_Alpha Inv_Src1_Alpha";
constexpr std::string_view blend_ops = "Add=1 Subtract RevSubtract/Rev_Subtract Min Max";
constexpr std::string_view channels = "None Red Green Blue=4 Alpha=8 All=15";
constexpr std::string_view depth_modes = "False True UseW";
constexpr std::string_view depth_masks = "Zero All";
constexpr std::string_view comparisons =
    "Never=1 Less Equal LessEqual/Less_Equal Greater NotEqual/Not_Equal GreaterEqual/Greater_Equal Always";
constexpr std::string_view stencil_ops =
    "Keep=1 Zero Replace IncrSat/Incr_Sat DecrSat/Decr_Sat Invert Incr Decr";
constexpr std::string_view fill_modes = "Point=1 Wireframe Solid";
constexpr std::string_view windings = "None=1 CW CCW";
constexpr std::string_view faces = "None=1 Front Back";
constexpr std::string_view address_modes = "Wrap=1 Mirror Clamp Border MirrorOnce/Mirror_Once";
constexpr std::string_view filters =
    "None Point Linear Anisotropic PyramidalQuad=6 GaussianQuad ConvolutionMono";
constexpr std::string_view combined_filters =
    "Min_Mag_Mip_Point/Point Min_Mag_Point_Mip_Linear Min_Point_Mag_Linear_Mip_Point=4 "
    "Min_Point_Mag_Mip_Linear "
    "Min_Linear_Mag_Mip_Point=16 Min_Linear_Mag_Point_Mip_Linear Min_Mag_Linear_Mip_Point=20 "
    "Min_Mag_Mip_Linear/Linear "
    "Anisotropic=85 Comparison_Min_Mag_Mip_Point=128 Comparison_Min_Mag_Point_Mip_Linear "
    "Comparison_Min_Point_Mag_Linear_Mip_Point=132 Comparison_Min_Point_Mag_Mip_Linear "
    "Comparison_Min_Linear_Mag_Mip_Point=144 Comparison_Min_Linear_Mag_Point_Mip_Linear "
    "Comparison_Min_Mag_Linear_Mip_Point=148 Comparison_Min_Mag_Mip_Linear Comparison_Anisotropic=213";
constexpr std::string_view fog_modes = "None Exp Exp2 Linear";
constexpr std::string_view clip_planes = "ClipPlane0/D3DClipPlane0=1 ClipPlane1/D3DClipPlane1 "
                                         "ClipPlane2/D3DClipPlane2=4 ClipPlane3/D3DClipPlane3=8 "
                                         "ClipPlane4/D3DClipPlane4=16 ClipPlane5/D3DClipPlane5=32";
constexpr std::string_view shade_modes = "Flat=1 Gouraud Phong";
constexpr std::string_view vertex_blends = "Disable 1Weights 2Weights 3Weights Tweening=255";
constexpr std::string_view coordinates = "U/Coord_0=1 V/Coord_1 W/Coord_2=4 Coord_3=8";
constexpr std::string_view vertex_formats = "XYZ=2 XYZRHW=4 XYZB1=6 XYZB2=8 XYZB3=10 XYZB4=12 XYZB5=14 "
                                            "XYZW=16386 Normal=16 PSize=32 Diffuse=64 Specular=128 "
                                            "Tex0=0 Tex1=256 Tex2=512 Tex3=768 Tex4=1024 Tex5=1280 Tex6=1536 "
                                            "Tex7=1792 Tex8=2048 LastBeta_UByte4=4096 "
                                            "LastBeta_D3DColor=32768";
constexpr std::string_view material_sources = "Material Color1 Color2";
constexpr std::string_view light_types = "Point=1 Spot Directional";
constexpr std::string_view texture_ops =
    "Disable=1 SelectArg1 SelectArg2 Modulate Modulate2X Modulate4X Add AddSigned AddSigned2X Subtract "
    "AddSmooth "
    "BlendDiffuseAlpha BlendTextureAlpha BlendFactorAlpha BlendTextureAlphaPM BlendCurrentAlpha Premodulate "
    "ModulateAlpha_AddColor ModulateColor_AddAlpha ModulateInvAlpha_AddColor ModulateInvColor_AddAlpha "
    "BumpEnvMap "
    "BumpEnvMapLuminance DotProduct3 MultiplyAdd Lerp";
constexpr std::string_view arguments =
    "Diffuse Current Texture TFactor Specular Temp Constant Complement=16 AlphaReplicate=32";
constexpr std::string_view generators = "PassThru CameraSpaceNormal=65536 CameraSpacePosition=131072 "
                                        "CameraSpaceReflectionVector=196608 SphereMap=262144";
constexpr std::string_view transform_flags = "Disable Count1 Count2 Count3 Count4 Projected=256";
constexpr std::string_view edge_styles = "Discrete Continuous";
constexpr std::string_view degrees = "Linear=1 Quadratic Cubic Quintic=5";

constexpr StateType blend_factor = one_of(blend_factors);

/// Direct3D 9 numbers the vertex stage's samplers from 257.
constexpr int sampler_slots = 261;

constexpr auto states = std::to_array<StateInfo>({
    {State::vertex_shader, "VertexShader", in_pass, {StateValue::shader}},
    {State::geometry_shader, "GeometryShader", in_pass, {StateValue::shader}},
    {State::pixel_shader, "PixelShader", in_pass, {StateValue::shader}},
    {State::compute_shader, "ComputeShader", in_pass, {StateValue::shader}},
    {State::hull_shader, "HullShader", in_pass, {StateValue::shader}},
    {State::domain_shader, "DomainShader", in_pass, {StateValue::shader}},
    {State::blend_state, "BlendState", in_pass, {StateValue::block}},
    {State::depth_stencil_state, "DepthStencilState", in_pass, {StateValue::block}},
    {State::rasterizer_state, "RasterizerState", in_pass, {StateValue::block}},
    {State::state_block, "StateBlock", in_pass, {StateValue::block}},
    {State::alpha_blend_enable, "AlphaBlendEnable", in_pass, {StateValue::boolean}},
    {State::blend_enable, "BlendEnable", in_blend, {StateValue::boolean}, 8},
    {State::src_blend, "SrcBlend", in_pass | in_blend, blend_factor, 8},
    {State::dest_blend, "DestBlend", in_pass | in_blend, blend_factor, 8},
    {State::blend_op, "BlendOp", in_pass | in_blend, one_of(blend_ops), 8},
    {State::src_blend_alpha, "SrcBlendAlpha", in_pass | in_blend, blend_factor, 8},
    {State::dest_blend_alpha, "DestBlendAlpha", in_pass | in_blend, blend_factor, 8},
    {State::blend_op_alpha, "BlendOpAlpha", in_pass | in_blend, one_of(blend_ops), 8},
    {State::color_write_enable, "ColorWriteEnable", in_pass, flags(channels), 4, true},
    {State::render_target_write_mask, "RenderTargetWriteMask", in_blend, flags(channels), 8},
    {State::separate_alpha_blend_enable, "SeparateAlphaBlendEnable", in_pass, {StateValue::boolean}},
    {State::alpha_to_coverage_enable, "AlphaToCoverageEnable", in_blend, {StateValue::boolean}},
    {State::blend_factor, "BlendFactor", in_pass, {StateValue::color}},
    {State::multi_sample_mask, "MultiSampleMask", in_pass, {StateValue::integer}},
    {State::z_enable, "ZEnable", in_pass, one_of(depth_modes)},
    {State::z_write_enable, "ZWriteEnable", in_pass, {StateValue::boolean}},
    {State::z_func, "ZFunc", in_pass, one_of(comparisons)},
    {State::depth_enable, "DepthEnable", in_depth, {StateValue::boolean}},
    {State::depth_write_mask, "DepthWriteMask", in_depth, one_of(depth_masks)},
    {State::depth_func, "DepthFunc", in_depth, one_of(comparisons)},
    {State::stencil_enable, "StencilEnable", in_pass | in_depth, {StateValue::boolean}},
    {State::stencil_ref, "StencilRef", in_pass, {StateValue::integer}},
    {State::stencil_mask, "StencilMask", in_pass, {StateValue::integer}},
    {State::stencil_read_mask, "StencilReadMask", in_depth, {StateValue::integer}},
    {State::stencil_write_mask, "StencilWriteMask", in_pass | in_depth, {StateValue::integer}},
    {State::two_sided_stencil_mode, "TwoSidedStencilMode", in_pass, {StateValue::boolean}},
    {State::stencil_func, "StencilFunc", in_pass, one_of(comparisons)},
    {State::stencil_fail, "StencilFail", in_pass, one_of(stencil_ops)},
    {State::stencil_z_fail, "StencilZFail", in_pass, one_of(stencil_ops)},
    {State::stencil_pass, "StencilPass", in_pass, one_of(stencil_ops)},
    {State::ccw_stencil_func, "CCW_StencilFunc", in_pass, one_of(comparisons)},
    {State::ccw_stencil_fail, "CCW_StencilFail", in_pass, one_of(stencil_ops)},
    {State::ccw_stencil_z_fail, "CCW_StencilZFail", in_pass, one_of(stencil_ops)},
    {State::ccw_stencil_pass, "CCW_StencilPass", in_pass, one_of(stencil_ops)},
    {State::front_face_stencil_func, "FrontFaceStencilFunc", in_depth, one_of(comparisons)},
    {State::front_face_stencil_fail, "FrontFaceStencilFail", in_depth, one_of(stencil_ops)},
    {State::front_face_stencil_depth_fail, "FrontFaceStencilDepthFail", in_depth, one_of(stencil_ops)},
    {State::front_face_stencil_pass, "FrontFaceStencilPass", in_depth, one_of(stencil_ops)},
    {State::back_face_stencil_func, "BackFaceStencilFunc", in_depth, one_of(comparisons)},
    {State::back_face_stencil_fail, "BackFaceStencilFail", in_depth, one_of(stencil_ops)},
    {State::back_face_stencil_depth_fail, "BackFaceStencilDepthFail", in_depth, one_of(stencil_ops)},
    {State::back_face_stencil_pass, "BackFaceStencilPass", in_depth, one_of(stencil_ops)},
    {State::fill_mode, "FillMode", in_pass | in_raster, one_of(fill_modes)},
    {State::cull_mode, "CullMode", in_pass, one_of(windings)},
    {State::cull_face, "CullMode", in_raster, one_of(faces)},
    {State::front_counter_clockwise, "FrontCounterClockwise", in_raster, {StateValue::boolean}},
    {State::depth_clip_enable, "DepthClipEnable", in_raster, {StateValue::boolean}},
    {State::depth_bias, "DepthBias", in_pass, {StateValue::real}},
    {State::depth_bias_steps, "DepthBias", in_raster, {StateValue::real}},
    {State::depth_bias_clamp, "DepthBiasClamp", in_raster, {StateValue::real}},
    {State::slope_scale_depth_bias, "SlopeScaleDepthBias", in_pass, {StateValue::real}},
    {State::slope_scaled_depth_bias, "SlopeScaledDepthBias", in_raster, {StateValue::real}},
    {State::texture, "Texture", in_pass | in_sampler, {StateValue::texture}, sampler_slots},
    {State::sampler, "Sampler", in_pass, {StateValue::sampler}, sampler_slots},
    {State::address_u, "AddressU", in_pass | in_sampler, one_of(address_modes), sampler_slots},
    {State::address_v, "AddressV", in_pass | in_sampler, one_of(address_modes), sampler_slots},
    {State::address_w, "AddressW", in_pass | in_sampler, one_of(address_modes), sampler_slots},
    {State::border_color, "BorderColor", in_pass | in_sampler, {StateValue::color}, sampler_slots},
    {State::min_filter, "MinFilter", in_pass | in_sampler, one_of(filters), sampler_slots},
    {State::mag_filter, "MagFilter", in_pass | in_sampler, one_of(filters), sampler_slots},
    {State::mip_filter, "MipFilter", in_pass | in_sampler, one_of(filters), sampler_slots},
    {State::max_anisotropy, "MaxAnisotropy", in_pass | in_sampler, {StateValue::integer}, sampler_slots},
    {State::max_mip_level, "MaxMipLevel", in_pass | in_sampler, {StateValue::integer}, sampler_slots},
    {State::mip_map_lod_bias, "MipMapLodBias", in_pass | in_sampler, {StateValue::real}, sampler_slots},
    {State::srgb_texture, "SRGBTexture", in_pass | in_sampler, {StateValue::boolean}, sampler_slots},
    {State::element_index, "ElementIndex", in_pass | in_sampler, {StateValue::integer}, sampler_slots},
    {State::displacement_map_offset,
     "DMapOffset",
     in_pass | in_sampler,
     {StateValue::integer},
     sampler_slots},
    {State::filter, "Filter", in_sampler, one_of(combined_filters)},
    {State::comparison_func, "ComparisonFunc", in_sampler, one_of(comparisons)},
    {State::mip_lod_bias, "MipLODBias", in_sampler, {StateValue::real}},
    {State::min_lod, "MinLOD", in_sampler, {StateValue::real}},
    {State::max_lod, "MaxLOD", in_sampler, {StateValue::real}},
    {State::alpha_test_enable, "AlphaTestEnable", in_pass, {StateValue::boolean}},
    {State::alpha_func, "AlphaFunc", in_pass, one_of(comparisons)},
    {State::alpha_ref, "AlphaRef", in_pass, {StateValue::integer}},
    {State::fog_enable, "FogEnable", in_pass, {StateValue::boolean}},
    {State::fog_color, "FogColor", in_pass, {StateValue::color}},
    {State::fog_table_mode, "FogTableMode", in_pass, one_of(fog_modes)},
    {State::fog_vertex_mode, "FogVertexMode", in_pass, one_of(fog_modes)},
    {State::fog_start, "FogStart", in_pass, {StateValue::real}},
    {State::fog_end, "FogEnd", in_pass, {StateValue::real}},
    {State::fog_density, "FogDensity", in_pass, {StateValue::real}},
    {State::range_fog_enable, "RangeFogEnable", in_pass, {StateValue::boolean}},
    {State::clipping, "Clipping", in_pass, {StateValue::boolean}},
    {State::clip_plane_enable, "ClipPlaneEnable", in_pass, flags(clip_planes)},
    {State::point_size, "PointSize", in_pass, {StateValue::real}},
    {State::point_size_min, "PointSize_Min", in_pass, {StateValue::real}},
    {State::point_size_max, "PointSize_Max", in_pass, {StateValue::real}},
    {State::point_sprite_enable, "PointSpriteEnable", in_pass, {StateValue::boolean}},
    {State::point_scale_enable, "PointScaleEnable", in_pass, {StateValue::boolean}},
    {State::point_scale_a, "PointScale_A", in_pass, {StateValue::real}},
    {State::point_scale_b, "PointScale_B", in_pass, {StateValue::real}},
    {State::point_scale_c, "PointScale_C", in_pass, {StateValue::real}},
    {State::shade_mode, "ShadeMode", in_pass, one_of(shade_modes)},
    {State::vertex_blend, "VertexBlend", in_pass, one_of(vertex_blends)},
    {State::indexed_vertex_blend_enable, "IndexedVertexBlendEnable", in_pass, {StateValue::boolean}},
    {State::tween_factor, "TweenFactor", in_pass, {StateValue::real}},
    {State::normalize_normals, "NormalizeNormals", in_pass, {StateValue::boolean}},
    {State::wrap, "Wrap", in_pass, flags(coordinates), 16, true},
    {State::fvf, "FVF", in_pass, flags(vertex_formats)},
    {State::world_transform, "WorldTransform", in_pass, {StateValue::matrix}, 256},
    {State::view_transform, "ViewTransform", in_pass, {StateValue::matrix}},
    {State::projection_transform, "ProjectionTransform", in_pass, {StateValue::matrix}},
    {State::texture_transform, "TextureTransform", in_pass, {StateValue::matrix}, 8},
    {State::lighting, "Lighting", in_pass, {StateValue::boolean}},
    {State::ambient, "Ambient", in_pass, {StateValue::color}},
    {State::specular_enable, "SpecularEnable", in_pass, {StateValue::boolean}},
    {State::local_viewer, "LocalViewer", in_pass, {StateValue::boolean}},
    {State::color_vertex, "ColorVertex", in_pass, {StateValue::boolean}},
    {State::ambient_material_source, "AmbientMaterialSource", in_pass, one_of(material_sources)},
    {State::diffuse_material_source, "DiffuseMaterialSource", in_pass, one_of(material_sources)},
    {State::specular_material_source, "SpecularMaterialSource", in_pass, one_of(material_sources)},
    {State::emissive_material_source, "EmissiveMaterialSource", in_pass, one_of(material_sources)},
    {State::material_ambient, "MaterialAmbient", in_pass, {StateValue::color}},
    {State::material_diffuse, "MaterialDiffuse", in_pass, {StateValue::color}},
    {State::material_specular, "MaterialSpecular", in_pass, {StateValue::color}},
    {State::material_emissive, "MaterialEmissive", in_pass, {StateValue::color}},
    {State::material_power, "MaterialPower", in_pass, {StateValue::real}},
    {State::light_enable, "LightEnable", in_pass, {StateValue::boolean}, 8},
    {State::light_type, "LightType", in_pass, one_of(light_types), 8},
    {State::light_ambient, "LightAmbient", in_pass, {StateValue::color}, 8},
    {State::light_diffuse, "LightDiffuse", in_pass, {StateValue::color}, 8},
    {State::light_specular, "LightSpecular", in_pass, {StateValue::color}, 8},
    {State::light_position, "LightPosition", in_pass, {StateValue::vector}, 8},
    {State::light_direction, "LightDirection", in_pass, {StateValue::vector}, 8},
    {State::light_range, "LightRange", in_pass, {StateValue::real}, 8},
    {State::light_falloff, "LightFalloff", in_pass, {StateValue::real}, 8},
    {State::light_attenuation0, "LightAttenuation0", in_pass, {StateValue::real}, 8},
    {State::light_attenuation1, "LightAttenuation1", in_pass, {StateValue::real}, 8},
    {State::light_attenuation2, "LightAttenuation2", in_pass, {StateValue::real}, 8},
    {State::light_theta, "LightTheta", in_pass, {StateValue::real}, 8},
    {State::light_phi, "LightPhi", in_pass, {StateValue::real}, 8},
    {State::texture_factor, "TextureFactor", in_pass, {StateValue::color}},
    {State::color_op, "ColorOp", in_pass, one_of(texture_ops), 8},
    {State::color_arg0, "ColorArg0", in_pass, flags(arguments), 8},
    {State::color_arg1, "ColorArg1", in_pass, flags(arguments), 8},
    {State::color_arg2, "ColorArg2", in_pass, flags(arguments), 8},
    {State::alpha_op, "AlphaOp", in_pass, one_of(texture_ops), 8},
    {State::alpha_arg0, "AlphaArg0", in_pass, flags(arguments), 8},
    {State::alpha_arg1, "AlphaArg1", in_pass, flags(arguments), 8},
    {State::alpha_arg2, "AlphaArg2", in_pass, flags(arguments), 8},
    {State::result_arg, "ResultArg", in_pass, flags(arguments), 8},
    {State::constant, "Constant", in_pass, {StateValue::color}, 8},
    {State::tex_coord_index, "TexCoordIndex", in_pass, flags(generators), 8},
    {State::texture_transform_flags, "TextureTransformFlags", in_pass, flags(transform_flags), 8},
    {State::bump_env_mat00, "BumpEnvMat00", in_pass, {StateValue::real}, 8},
    {State::bump_env_mat01, "BumpEnvMat01", in_pass, {StateValue::real}, 8},
    {State::bump_env_mat10, "BumpEnvMat10", in_pass, {StateValue::real}, 8},
    {State::bump_env_mat11, "BumpEnvMat11", in_pass, {StateValue::real}, 8},
    {State::bump_env_l_scale, "BumpEnvLScale", in_pass, {StateValue::real}, 8},
    {State::bump_env_l_offset, "BumpEnvLOffset", in_pass, {StateValue::real}, 8},
    {State::srgb_write_enable, "SRGBWriteEnable", in_pass, {StateValue::boolean}},
    {State::scissor_test_enable, "ScissorTestEnable", in_pass, {StateValue::boolean}},
    {State::scissor_enable, "ScissorEnable", in_raster, {StateValue::boolean}},
    {State::multi_sample_antialias, "MultiSampleAntialias", in_pass, {StateValue::boolean}},
    {State::multisample_enable, "MultisampleEnable", in_raster, {StateValue::boolean}},
    {State::antialiased_line_enable, "AntialiasedLineEnable", in_pass | in_raster, {StateValue::boolean}},
    {State::dither_enable, "DitherEnable", in_pass, {StateValue::boolean}},
    {State::last_pixel, "LastPixel", in_pass, {StateValue::boolean}},
    {State::debug_monitor_token, "DebugMonitorToken", in_pass, {StateValue::integer}},
    {State::patch_segments, "PatchSegments", in_pass, {StateValue::real}},
    {State::patch_edge_style, "PatchEdgeStyle", in_pass, one_of(edge_styles)},
    {State::position_degree, "PositionDegree", in_pass, one_of(degrees)},
    {State::normal_degree, "NormalDegree", in_pass, one_of(degrees)},
    {State::min_tessellation_level, "MinTessellationLevel", in_pass, {StateValue::real}},
    {State::max_tessellation_level, "MaxTessellationLevel", in_pass, {StateValue::real}},
    {State::adaptive_tess_x, "AdaptiveTess_X", in_pass, {StateValue::real}},
    {State::adaptive_tess_y, "AdaptiveTess_Y", in_pass, {StateValue::real}},
    {State::adaptive_tess_z, "AdaptiveTess_Z", in_pass, {StateValue::real}},
    {State::adaptive_tess_w, "AdaptiveTess_W", in_pass, {StateValue::real}},
    {State::enable_adaptive_tessellation, "EnableAdaptiveTessellation", in_pass, {StateValue::boolean}},
});

static_assert(std::ranges::all_of(states, [](const StateInfo& info) {
    return &states[static_cast<int>(info.state)] == &info;
}));

} // namespace

std::span<const StateInfo> state_table() {
    return states;
}

std::optional<std::uint32_t> StateType::find(std::string_view name) const {
    std::optional<std::uint32_t> found;
    const auto compare = [&](std::string_view known, std::uint32_t number) {
        found = known.size() == name.size() && equal_ignoring_case(known, name) ? number : found;
    };
    for_each_name("False True", compare);
    for_each_name(names, compare);
    return found;
}

std::vector<std::string_view> StateType::all_names() const {
    std::vector<std::string_view> list;
    for_each_name(names, [&](std::string_view name, std::uint32_t) { list.push_back(name); });
    return list;
}

} // namespace southpaw::hlsl
