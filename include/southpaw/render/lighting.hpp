#pragma once

#include <southpaw/core/fixed_function_state.hpp>
#include <southpaw/gpu/texture.hpp>

// What surrounds the objects of a Scene. docs/scenes.md has the formulas.
namespace southpaw {

inline constexpr int max_shadow_cascades = 4;
inline constexpr int max_visible_lamps = 64;

/// The sun's shadows. The view is cut into cascades, which each get a map, so the near ones are the sharpest.
struct Shadows {
    float distance = 60;   ///< How far from the camera they reach.
    int cascades = 3;      ///< From 1 to max_shadow_cascades.
    int resolution = 2048; ///< The side of each map, from 16 to 4096.

    bool operator==(const Shadows&) const = default;
};

/// How lit surfaces turn light into pixels. Unlit ones, the fog and the sky keep their colours in any case.
enum class LightResponse : std::uint8_t {
    direct, ///< Colours are multiplied and added as they stand, as in Direct3D 9.
    linear, ///< Colours and textures count as sRGB: they are decoded, lit, and encoded again.
    filmic, ///< As `linear`, but bright light rolls off towards white in place of clipping.
};

struct Lighting {
    /// The way the sunlight travels. With none, it comes over the camera's left shoulder.
    std::optional<Vec3> sun_direction;
    Color sun{0.75F, 0.75F, 0.75F};
    float sun_intensity = 1;
    /// Alone, it comes from all sides, and a little more from above. With `ground`, it is the sky's share.
    Color ambient{0.3F, 0.3F, 0.3F};
    std::optional<Color> ground; ///< The ambient light from below.
    std::optional<Shadows> shadows;
    LightResponse response = LightResponse::direct;
    float exposure = 1; ///< Multiplies all that lit surfaces give off.

    bool operator==(const Lighting&) const = default;
};

/// A light beside the sun. It casts no shadows.
struct Lamp {
    LightType type = LightType::point;
    Vec3 position{0, 0, 0};
    Vec3 direction{0, -1, 0}; ///< The way the light travels.
    Color color = Color::white();
    float intensity = 1;
    float range = 10;           ///< Where it has faded to nothing.
    float inner_angle = 0;      ///< Across the cone that is fully lit.
    float outer_angle = pi / 2; ///< Across the cone outside which there is no light.

    static Lamp point(Vec3 position, Color color, float range, float intensity = 1) {
        return {.position = position, .color = color, .intensity = intensity, .range = range};
    }
    static Lamp spot(Vec3 position, Vec3 direction, float angle, Color color, float range,
                     float intensity = 1) {
        return {LightType::spot, position, direction, color, intensity, range, angle / 2, angle};
    }
    static Lamp directional(Vec3 direction, Color color, float intensity = 1) {
        return {
            .type = LightType::directional, .direction = direction, .color = color, .intensity = intensity};
    }

    bool operator==(const Lamp&) const = default;
};

/// It goes by the distance from the camera, with the formulas of fixed function.
struct Fog {
    FogMode mode = FogMode::none;
    Color color = Color::white();
    float start = 0; ///< For `linear`.
    float end = 100;
    float density = 0.02F; ///< For `exp` and `exp2`.

    static Fog linear(Color color, float start, float end) { return {FogMode::linear, color, start, end}; }
    static Fog exp(Color color, float density) {
        return {.mode = FogMode::exp, .color = color, .density = density};
    }
    static Fog exp2(Color color, float density) {
        return {.mode = FogMode::exp2, .color = color, .density = density};
    }

    bool operator==(const Fog&) const = default;
};

/// A cube map, or else a gradient with the sun in it.
struct Sky {
    Texture cube;
    Color zenith = Color::hex(0x3a72c8);
    Color horizon = Color::hex(0xc4d8ea); ///< Fog of this colour melts into the sky.
    std::optional<Color> ground;          ///< Below the horizon. With nothing, the horizon's colour goes on.
    float sun_size = radians(2);          ///< The angle across the sun's disc; 0 for no sun.

    bool operator==(const Sky&) const = default;
};

} // namespace southpaw
