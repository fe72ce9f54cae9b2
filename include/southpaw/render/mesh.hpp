#pragma once

#include <southpaw/core/box.hpp>
#include <southpaw/core/mesh_data.hpp>
#include <southpaw/gpu/context.hpp>

namespace southpaw {

namespace render {
class MeshBuffers;
}

/// Triangles on the GPU. Copies share them.
class Mesh {
public:
    /// Missing normals are made smooth, missing texture coordinates are 0, and missing colours are white.
    /// Throws UsageError if there are no triangles, an index is out of range, or an attribute has the wrong
    /// length.
    Mesh(Device& device, MeshData data);

    const MeshData& data() const;
    const Box& bounds() const;

    /// Draws with the context's shaders and state, after setting its geometry. The vertex shader may read
    /// POSITION, NORMAL, TEXCOORD, COLOR, TANGENT and BINORMAL; a Direct3D 9 one reads any other input as (0,
    /// 0, 0, 1).
    void draw(Context& context, int instances = 1) const;

private:
    friend render::MeshBuffers;

    std::shared_ptr<render::MeshBuffers> buffers_;
};

} // namespace southpaw
