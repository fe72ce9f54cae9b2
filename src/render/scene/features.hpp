#pragma once

#include <cstdint>

namespace southpaw::render {

/// What a specialisation of shaders/standard.fx can do: a sum of the flags below.
using Features = std::uint32_t;

// Each is a macro there, such as HAS_TEXTURE. Draws are sorted by them, the last flag first.
namespace feature {

// Of a surface.
inline constexpr Features texture = 1U << 0;
inline constexpr Features vertex_colors = 1U << 1;
inline constexpr Features skinned = 1U << 2;
inline constexpr Features lit = 1U << 3;
inline constexpr Features specular = 1U << 4;
inline constexpr Features emissive = 1U << 5;
inline constexpr Features reflection = 1U << 6;
inline constexpr Features normal_map = 1U << 7;
inline constexpr Features specular_map = 1U << 8;
inline constexpr Features emissive_map = 1U << 9;
inline constexpr Features environment_map = 1U << 10;
inline constexpr Features two_sided = 1U << 11;
inline constexpr Features texture_alpha = 1U << 12;
inline constexpr Features premultiplied = 1U << 13;
inline constexpr Features additive = 1U << 14;
inline constexpr Features cut_out = 1U << 15;
// Of a draw.
inline constexpr Features blended = 1U << 16;
// Of a view.
inline constexpr Features lamps = 1U << 17;
inline constexpr Features spots = 1U << 18;
inline constexpr Features shadows = 1U << 19;
inline constexpr Features linear_light = 1U << 20;
inline constexpr Features filmic = 1U << 21;
inline constexpr Features linear_fog = 1U << 22;
inline constexpr Features exp_fog = 1U << 23;
inline constexpr Features exp2_fog = 1U << 24;

inline constexpr Features any_fog = linear_fog | exp_fog | exp2_fog;
inline constexpr Features of_casters = skinned | cut_out | texture | vertex_colors;

constexpr Features when(bool condition, Features features) {
    return condition ? features : 0;
}

} // namespace feature

} // namespace southpaw::render
