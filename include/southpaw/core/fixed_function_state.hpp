#pragma once

#include <southpaw/core/geometry.hpp>
#include <southpaw/core/render_state.hpp>

// Direct3D 9's fixed-function pipeline as plain data; docs/fixed-function.md has the formulas. The
// enumerators have Direct3D's numbers, because effects compute states from integers.
namespace southpaw {

inline constexpr int max_lights = 8;
inline constexpr int max_texture_stages = 8;
inline constexpr int max_coordinate_sets = 8;
inline constexpr int max_clip_planes = 6;

/// How a surface answers light.
struct FixedMaterial {
    Color diffuse = Color::white(); ///< Its alpha is that of the lit vertex.
    Color ambient = Color::white();
    Color specular = Color::transparent();
    Color emissive = Color::transparent();
    float specular_power = 16;
};

enum class LightType : std::uint8_t { point = 1, spot, directional };

/// A light, in world space.
struct FixedLight {
    bool enabled = false;
    LightType type = LightType::directional;
    Color diffuse = Color::white();
    Color specular = Color::transparent();
    Color ambient = Color::transparent();
    Vec3 position{0, 0, 0};
    Vec3 direction{0, 0, 1}; ///< The way the light travels.
    float range = 1e18F;
    Vec3 attenuation{1, 0, 0};  ///< At distance d, the light is divided by x + y d + z d².
    float inner_angle = 0;      ///< Theta: across the cone that is fully lit.
    float outer_angle = pi / 2; ///< Phi: across the cone outside which there is no light.
    float falloff = 1;          ///< The exponent of the fading between the cones.

    static FixedLight directional(Vec3 direction, Color color = Color::white()) {
        return {.enabled = true, .diffuse = color, .specular = color, .direction = direction};
    }
    static FixedLight point(Vec3 position, Color color = Color::white()) {
        return {.enabled = true,
                .type = LightType::point,
                .diffuse = color,
                .specular = color,
                .position = position};
    }
    static FixedLight spot(Vec3 position, Vec3 direction, float outer_angle, Color color = Color::white()) {
        return {.enabled = true,
                .type = LightType::spot,
                .diffuse = color,
                .specular = color,
                .position = position,
                .direction = direction,
                .outer_angle = outer_angle};
    }
};

/// Where one of the material's colours comes from. If the vertices lack that colour, it is the material's.
enum class ColorSource : std::uint8_t {
    material,
    color0, ///< The vertex's diffuse colour: D3DMCS_COLOR1.
    color1, ///< The vertex's specular colour: D3DMCS_COLOR2.
    /// A product, which Direct3D lacks. It lets the material show on a Mesh, whose vertices
    /// are white unless they were given colours.
    material_times_color0,
};

struct FixedLighting {
    std::optional<bool> enabled; ///< With nothing, vertices are lit while any light is enabled.
    Color ambient = Color::transparent();
    bool specular = false;    ///< Adds the specular colour, lit or not, after the texture stages.
    bool local_viewer = true; ///< If not, highlights and reflections are as seen from infinitely far.
    bool normalize_normals = true;
    bool vertex_colors = true; ///< If not, every source is the material.
    ColorSource diffuse_source = ColorSource::material_times_color0;
    ColorSource ambient_source = ColorSource::material;
    ColorSource specular_source = ColorSource::color1;
    ColorSource emissive_source = ColorSource::material;
};

enum class TextureOp : std::uint8_t {
    disable = 1, ///< As a colour operation, it ends the stages.
    select_arg1,
    select_arg2,
    modulate,
    modulate_2x,
    modulate_4x,
    add,
    add_signed,
    add_signed_2x,
    subtract,
    add_smooth,
    blend_diffuse_alpha,
    blend_texture_alpha,
    blend_factor_alpha,
    blend_texture_alpha_premultiplied,
    blend_current_alpha,
    premodulate,
    // These six are for colour only.
    modulate_alpha_add_color,
    modulate_color_add_alpha,
    modulate_inv_alpha_add_color,
    modulate_inv_color_add_alpha,
    bump_env_map,
    bump_env_map_luminance,

    dot_product3,
    multiply_add,
    lerp,
};

enum class TextureArg : std::uint8_t {
    diffuse,
    current,
    texture,
    factor,
    specular,
    temp,
    constant,
    // Flags, to join to one of the above with `|`.
    complement = 16,
    alpha_replicate = 32,
};

constexpr TextureArg operator|(TextureArg argument, TextureArg flag) {
    return static_cast<TextureArg>(static_cast<int>(argument) | static_cast<int>(flag));
}

/// How a stage makes its colour, or its alpha.
struct Combiner {
    TextureOp op = TextureOp::modulate;
    TextureArg arg1 = TextureArg::texture;
    TextureArg arg2 = TextureArg::current;
    TextureArg arg0 = TextureArg::current; ///< What `multiply_add` adds, and the weight of `lerp`.
};

/// D3DTSS_TCI, divided by 65536. Generated coordinates are in camera space.
enum class CoordinateSource : std::uint8_t { vertex, normal, position, reflection, sphere_map };

struct TextureCoordinates {
    CoordinateSource source = CoordinateSource::vertex;
    std::optional<int> set; ///< The n of TEXCOORDn. With nothing, it is the stage's own number.
    /// Takes (u, 1, 0, 0), (u, v, 1, 0) or (u, v, w, 1), so two coordinates are moved by its third row.
    Matrix transform;
    int count = 0;          ///< How many coordinates `transform` gives, up to 4. With 0 it is not used.
    bool projected = false; ///< The last of them divides the others, at each pixel.
};

/// How the bump operations turn a texel (du, dv, luminance) into changes to the next stage's texture.
struct BumpMapping {
    Vec2 per_du{0, 0}; ///< BumpEnvMat00 and 01.
    Vec2 per_dv{0, 0}; ///< BumpEnvMat10 and 11.
    float luminance_scale = 0;
    float luminance_offset = 0;
};

/// Stage n reads the texture and the sampler in the pixel stage's slots tn and sn.
struct TextureStage {
    Combiner color;
    Combiner alpha;
    TextureArg result = TextureArg::current; ///< Or `temp`.
    Color constant = Color::white();
    TextureCoordinates coordinates;
    BumpMapping bump;

    static TextureStage disabled() { return {{TextureOp::disable}, {TextureOp::disable}}; }
};

struct AlphaTest {
    bool enabled = false;
    Compare compare = Compare::always;
    std::uint8_t reference = 0; ///< A pixel stays if `alpha * 255 <compare> reference`.
};

enum class FogMode : std::uint8_t { none, exp, exp2, linear };

/// With neither mode, the share of a vertex's colour that shows is the alpha of its specular colour.
struct FixedFog {
    bool enabled = false;
    Color color = Color::transparent();
    FogMode pixel_mode = FogMode::none; ///< Table fog. It overrides `vertex_mode`.
    FogMode vertex_mode = FogMode::none;
    float start = 0;
    float end = 1;
    float density = 1;
    bool by_range = false; ///< Vertex fog goes by the distance from the eye, in place of depth.
};

/// Keeps the side that the plane faces. It is in world space, or in clip space under a vertex shader.
struct ClipPlane {
    bool enabled = false;
    Plane plane{{0, 0, 0}, 0};
};

struct PointState {
    float size = 1; ///< In pixels, for vertices with no PSIZE.
    float min_size = 1;
    float max_size = 64;
    bool sprites = false; ///< All texture coordinates run from 0 to 1 across each point.
    /// The size is multiplied by the viewport's height and, at distance d, divided by √(x + y d + z d²).
    bool scaled = false;
    Vec3 scale{1, 0, 0};
};

/// With `flat`, a primitive has the colours of its first vertex.
enum class ShadeMode : std::uint8_t { flat = 1, gouraud };

/// As it starts, it draws the texture in slot t0, if there is one, times the vertex colours.
struct FixedFunctionState {
    Matrix world;
    Matrix view;
    Matrix projection;

    FixedMaterial material;
    Color unlit_tint = Color::white(); ///< Multiplies the colour of unlit vertices. Direct3D lacks it.
    FixedLighting lighting;
    std::array<FixedLight, max_lights> lights{};
    ShadeMode shade_mode = ShadeMode::gouraud;

    std::array<TextureStage, max_texture_stages> stages = first_stage_only();
    Color texture_factor = Color::white();

    AlphaTest alpha_test;
    FixedFog fog;
    std::array<ClipPlane, max_clip_planes> clip_planes{};
    PointState points;

    /// Exactly as a new Direct3D 9 device has it, for ported code.
    static FixedFunctionState direct3d9() {
        constexpr Color none = Color::transparent();
        return {
            .material = {none, none, none, none, 0},
            .lighting = {.enabled = true, .normalize_normals = false, .diffuse_source = ColorSource::color0}};
    }

private:
    static std::array<TextureStage, max_texture_stages> first_stage_only() {
        std::array<TextureStage, max_texture_stages> all;
        all.fill(TextureStage::disabled());
        all[0] = {.alpha = {TextureOp::select_arg1}};
        return all;
    }
};

} // namespace southpaw
