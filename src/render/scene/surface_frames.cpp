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

std::vector<TangentFrame> tangent_frames(const MeshData& mesh) {
    std::vector<TangentFrame> frames(mesh.positions.size(), {Vec3(0), Vec3(0)});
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
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Vec3 normal = unit_or(mesh.normals[i], {0, 1, 0});
        const Vec3 any_tangent =
            normalize(cross(normal, std::abs(normal.y) < 0.9F ? Vec3(0, 1, 0) : Vec3(0, 0, 1)));
        const Vec3 tangent =
            unit_or(frames[i].tangent - normal * dot(normal, frames[i].tangent), any_tangent);
        const Vec3 binormal = cross(normal, tangent);
        frames[i] = {tangent, dot(binormal, frames[i].binormal) < 0 ? -binormal : binormal};
    }
    return frames;
}

} // namespace southpaw::render
