#pragma once

#include <southpaw/core/color.hpp>
#include <southpaw/core/vector.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace southpaw {

/// The bones of a skin that move a vertex. The weights add up to 1, and the heaviest comes first.
struct BoneWeights {
    std::array<std::uint16_t, 4> bones{};
    Vec4 weights{1, 0, 0, 0};

    bool operator==(const BoneWeights&) const = default;
};

/// Indexed triangles whose front faces are clockwise. Each attribute is empty or has one value per position.
struct MeshData {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> texcoords; ///< From the top left of the texture.
    std::vector<Rgba8> colors;
    std::vector<std::uint32_t> indices;
    /// xyz is the direction in which u grows. w is 1 or -1, and `cross(normal, xyz) * w` is that in which v
    /// does.
    std::vector<Vec4> tangents;
    std::vector<BoneWeights> bone_weights;
};

} // namespace southpaw
