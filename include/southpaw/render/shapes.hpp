#pragma once

#include <southpaw/core/mesh_data.hpp>

// Meshes about the origin, with normals, tangents and texture coordinates. A count of segments that is out of
// range throws UsageError.
namespace southpaw::shapes {

/// Each face shows the whole texture.
MeshData box(Vec3 size = Vec3(1));
/// `segments` go round the y axis; there must be at least 3.
MeshData sphere(float radius = 0.5F, int segments = 48);
/// They stand on the y axis, and are closed. The texture goes once round the side, and lies flat on the ends.
MeshData cylinder(float radius = 0.5F, float height = 1, int segments = 48);
MeshData cone(float radius = 0.5F, float height = 1, int segments = 48);
/// It lies flat, round the y axis. `radius` reaches the middle of the tube.
MeshData torus(float radius = 0.5F, float tube_radius = 0.2F, int segments = 48);
/// It lies flat and faces up, with the top of the texture at +z. The texture repeats `tiles` times, and
/// each side is cut into `segments`, for a shader that moves vertices.
MeshData plane(Vec2 size = Vec2(1), Vec2 tiles = Vec2(1), int segments = 1);
/// Fills the target when all matrices are the identity: corners at (±1, ±1, 0.5), facing -z.
MeshData screen();

} // namespace southpaw::shapes
