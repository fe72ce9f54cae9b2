#pragma once

#include "core/resource_shape.hpp"

#include <southpaw/core/image.hpp>

namespace southpaw {

/// The kind of texture that a shader reads under that shape.
constexpr ImageKind image_kind_of(ResourceShape shape) {
    return is_cube(shape)                       ? ImageKind::cube
           : shape == ResourceShape::texture_3d ? ImageKind::volume
                                                : ImageKind::flat;
}

} // namespace southpaw
