#pragma once

#include <southpaw/core/shader_code.hpp>

namespace southpaw {

constexpr bool is_layered(ResourceShape shape) {
    using enum ResourceShape;
    return shape == texture_2d_array || shape == texture_2d_multisample_array || shape == texture_cube_array;
}

constexpr bool is_multisampled(ResourceShape shape) {
    return shape == ResourceShape::texture_2d_multisample ||
           shape == ResourceShape::texture_2d_multisample_array;
}

constexpr bool is_cube(ResourceShape shape) {
    return shape == ResourceShape::texture_cube || shape == ResourceShape::texture_cube_array;
}

} // namespace southpaw
