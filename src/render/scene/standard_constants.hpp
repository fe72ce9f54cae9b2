#pragma once

#include "render/scene/shadow_cascades.hpp"

// The constant buffers of shaders/standard_inputs.fxh, which says what each member means.
namespace southpaw::render {

struct ViewConstants {
    static constexpr int slot = 0;

    ViewConstants(const View& view, const ShadowCascades& shadows);

    Matrix view_projection;
    Vec4 eye;
    Vec4 depth_plane;
    Vec4 eye_position;
    Vec4 to_sun;
    Vec4 sun;
    Vec4 ambient;
    Vec4 ambient_slope;
    Vec3 fog_color;
    float exposure;
    Vec4 fog_curve;

    std::array<Vec4, 3> sky_rays{};
    Vec4 zenith{};
    Vec4 horizon{};
    Vec4 ground{};
    Vec4 sun_disc{};

    Matrix to_sun_space;
    Vec4 cascade_ends{};
    Vec4 shadow_map{};
    std::array<Vec4, max_shadow_cascades> cascades{};
    Vec4 shadow_fade{};

private:
    void fill_sky(const View& view);
    void fill_shadows(const View& view, const ShadowCascades& shadows);
};

struct MaterialConstants {
    static constexpr int slot = 1;

    MaterialConstants(const View& view, const Material& material);

    Vec4 diffuse;
    Vec4 specular;
    Vec4 emissive;
    Vec4 reflection;
    Vec2 normal_scale;
    float alpha_cutoff;
    float unused = 0;
};

inline constexpr int lamps_slot = 2;
inline constexpr int caster_slot = 3;
// The vertex stage's t slots.
inline constexpr int bones_slot = 6;
inline constexpr int instances_slot = 7;

/// The pixel stage's t slots.
enum class MapSlot : std::uint8_t { diffuse, normal, specular, emissive, environment, shadow };
/// Its s slots.
enum class SamplerSlot : std::uint8_t { maps, cube, shadow };

} // namespace southpaw::render
