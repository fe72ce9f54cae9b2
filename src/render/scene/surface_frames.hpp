#pragma once

#include <southpaw/core/geometry.hpp>
#include <southpaw/core/mesh_data.hpp>

// The directions that belong to each vertex of a mesh, worked out from its triangles.
namespace southpaw::render {

inline Triangle triangle_at(const MeshData& mesh, std::size_t index) {
    const std::uint32_t* corners = &mesh.indices[3 * index];
    return {mesh.positions[corners[0]], mesh.positions[corners[1]], mesh.positions[corners[2]]};
}

/// Upright on the transformed surface, under any scaling, and of length 1.
Vec3 transform_normal(Vec3 normal, const Matrix& matrix);

/// The mean of the normals of the triangles round each vertex, weighted by their areas.
std::vector<Vec3> smooth_normals(const MeshData& mesh);

/// As MeshData::tangents has them. The mesh has normals and texture coordinates.
std::vector<Vec4> derive_tangents(const MeshData& mesh);

} // namespace southpaw::render
