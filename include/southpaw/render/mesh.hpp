#pragma once

#include <southpaw/core/geometry.hpp>
#include <southpaw/core/mesh_data.hpp>
#include <southpaw/gpu/context.hpp>

namespace southpaw {

namespace render {
class MeshBuffers;
}

/// Where a ray meets a mesh.
struct RayHit {
    float distance = 0; ///< The `t` of Ray::at: a true distance if the ray's direction has length 1.
    Vec3 position{0};
    Vec3 normal{0}; ///< Of the triangle's front, with length 1.
    Vec2 uv{0};
    int triangle = 0; ///< Its corners are the mesh's indices from 3 × this.
};

/// Triangles on the GPU, which never change. Copies share them, and belong to the device's thread.
class Mesh {
public:
    /// Missing normals and tangents are worked out, texture coordinates are 0, and colours are white.
    /// Throws UsageError if there are no triangles, an index is out of range, or an attribute has the wrong
    /// length.
    Mesh(Device& device, MeshData data);

    const MeshData& data() const;
    const Box& bounds() const;
    /// The nearest hit. Both sides of a triangle count. The first call sorts the triangles into a tree, so
    /// later ones are quick on any mesh.
    std::optional<RayHit> hit(const Ray& ray) const;

    /// Draws with the context's shaders and state, after setting its geometry. The vertex shader may read
    /// POSITION, NORMAL, TEXCOORD, COLOR, TANGENT and BINORMAL; a Direct3D 9 one reads any other input as (0,
    /// 0, 0, 1).
    void draw(Context& context, int instances = 1) const;

private:
    friend render::MeshBuffers;

    std::shared_ptr<render::MeshBuffers> buffers_;
};

} // namespace southpaw
