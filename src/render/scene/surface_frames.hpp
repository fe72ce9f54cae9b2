#pragma once

#include <southpaw/core/mesh_data.hpp>

// The directions that belong to each vertex of a mesh, worked out from its triangles.
namespace southpaw::render {

/// The directions in which u and v grow, each of length 1 and square to the normal.
struct TangentFrame {
    Vec3 tangent;
    Vec3 binormal;
};

/// The mean of the normals of the triangles round each vertex, weighted by their areas.
std::vector<Vec3> smooth_normals(const MeshData& mesh);

/// The mesh has normals and texture coordinates.
std::vector<TangentFrame> tangent_frames(const MeshData& mesh);

} // namespace southpaw::render
