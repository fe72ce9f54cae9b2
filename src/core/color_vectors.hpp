#pragma once

#include <southpaw/core/color.hpp>
#include <southpaw/core/vector.hpp>

namespace southpaw {

inline Vec3 rgb_of(Color color) {
    return {color.r, color.g, color.b};
}

inline Vec4 rgba_of(Color color) {
    return {color.r, color.g, color.b, color.a};
}

} // namespace southpaw
