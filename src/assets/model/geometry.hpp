#pragma once

#include <southpaw/core/matrix.hpp>
#include <southpaw/core/mesh_data.hpp>

#include <span>

namespace southpaw::assets {

/// How missing normals are made: one to a face, or smooth except across sharp edges.
enum class Shading : std::uint8_t { flat, smooth };

/// Checks a mesh that came from a file, gives every vertex a unit normal, and merges equal vertices. A zero
/// normal counts as missing. Throws BadContent.
MeshData finish_mesh(MeshData mesh, Shading shading);

/// Moves a vertex, and turns its normal and its tangent if it has them.
void transform_vertex(MeshData& mesh, std::size_t vertex, const Matrix& transform);

/// A tangent as MeshData has them, from the directions in which u and v grow.
inline Vec4 signed_tangent(Vec3 normal, Vec3 along_u, Vec3 along_v) {
    return {along_u, dot(cross(normal, along_u), along_v) < 0 ? -1 : 1};
}

bool is_finite(Vec4 vector);

} // namespace southpaw::assets
