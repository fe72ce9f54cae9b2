#include "render/scene/surface_frames.hpp"

#include <array>
#include <cmath>

namespace southpaw::render {

namespace {

std::array<std::uint32_t, 3> triangle(const MeshData& mesh, std::size_t first_index) {
    return {mesh.indices[first_index], mesh.indices[first_index + 1], mesh.indices[first_index + 2]};
}

Vec3 unit_or(Vec3 direction, Vec3 fallback) {
    const float size = length(direction);
    return std::isnormal(size) ? direction / size : fallback;
}

} // namespace

Vec3 transform_normal(Vec3 normal, const Matrix& matrix) {
    const auto [x, y, z] = std::array<Vec3, 3>{matrix[0], matrix[1], matrix[2]};
    const Vec3 by_cofactors = cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z;
    return unit_or(matrix.mirrors() ? -by_cofactors : by_cofactors, normal);
}

std::vector<Vec3> smooth_normals(const MeshData& mesh) {
    std::vector<Vec3> normals(mesh.positions.size(), Vec3(0));
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto [a, b, c] = triangle(mesh, i);
        const Vec3 face = cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
        for (const std::uint32_t corner : {a, b, c}) {
            normals[corner] += face;
        }
    }
    for (Vec3& normal : normals) {
        normal = unit_or(normal, {0, 1, 0});
    }
    return normals;
}

std::vector<Vec4> derive_tangents(const MeshData& mesh) {
    struct Sums {
        Vec3 tangent{0};
        Vec3 binormal{0};
    };
    std::vector<Sums> frames(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto [a, b, c] = triangle(mesh, i);
        const Vec3 ab = mesh.positions[b] - mesh.positions[a];
        const Vec3 ac = mesh.positions[c] - mesh.positions[a];
        const Vec2 uv_ab = mesh.texcoords[b] - mesh.texcoords[a];
        const Vec2 uv_ac = mesh.texcoords[c] - mesh.texcoords[a];
        const float winding = uv_ab.x * uv_ac.y < uv_ac.x * uv_ab.y ? -1 : 1;
        for (const std::uint32_t corner : {a, b, c}) {
            frames[corner].tangent += (ab * uv_ac.y - ac * uv_ab.y) * winding;
            frames[corner].binormal += (ac * uv_ab.x - ab * uv_ac.x) * winding;
        }
    }
    std::vector<Vec4> tangents(frames.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Vec3 normal = unit_or(mesh.normals[i], {0, 1, 0});
        const Vec3 any_tangent =
            normalize(cross(normal, std::abs(normal.y) < 0.9F ? Vec3(0, 1, 0) : Vec3(0, 0, 1)));
        const Vec3 tangent =
            unit_or(frames[i].tangent - normal * dot(normal, frames[i].tangent), any_tangent);
        tangents[i] = {tangent, dot(cross(normal, tangent), frames[i].binormal) < 0 ? -1 : 1};
    }
    return tangents;
}

} // namespace southpaw::render
