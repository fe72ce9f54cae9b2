#pragma once

#include <southpaw/core/color.hpp>
#include <southpaw/core/vector.hpp>

#include <cstdint>
#include <vector>

namespace southpaw {

/// Indexed triangles whose front faces are clockwise. Each attribute is empty or has one value per position.
struct MeshData {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> texcoords; ///< From the top left of the texture.
    std::vector<Rgba8> colors;
    std::vector<std::uint32_t> indices;
};

} // namespace southpaw
