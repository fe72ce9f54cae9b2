#pragma once

#include "render/scene/rows.hpp"
#include "render/scene/triangle_tree.hpp"

#include <southpaw/gpu/device.hpp>

#include <unordered_map>

namespace southpaw::render {

struct Surface;

/// The vertex streams that draws of a mesh use.
enum MeshStream : std::uint8_t { basic_stream, tangent_stream, weight_stream, default_stream };

/// Vertices that stand in for a mesh's own for the rest of the frame.
struct PosedVertices {
    BufferSlice basic;
    BufferSlice tangents;
};

struct PosedSurface {
    PosedVertices vertices;
    Extent extent;
};

/// The content of a Mesh.
class MeshBuffers {
public:
    MeshBuffers(Device& device, MeshData data);

    static MeshBuffers& of(const Mesh& mesh) { return *mesh.buffers_; }
    /// One for each MeshStream. The default one is empty.
    static std::vector<VertexStream> streams();

    const MeshData& data() const { return data_; }
    const Box& bounds() const { return bounds_; }
    bool was_given_colors() const { return was_given_colors_; }
    const TriangleTree& tree() { return tree_ ? *tree_ : tree_.emplace(data_); }

    // Each is made when it is first asked for.
    const Buffer& tangents();
    const Buffer& weights();

    /// Skins the mesh on the CPU, for shaders that know nothing of its bones.
    PosedVertices posed(std::span<const Rows> bones);

    /// Sets the basic stream and the indices, and leaves the layout to the caller.
    void draw_basic(Context& context, int instances, const PosedVertices* posed = nullptr) const;
    /// Sets a layout, and the further streams, that give the context's vertex shader what it reads.
    void supply_inputs(Context& context, const PosedVertices* posed = nullptr);

    /// Those that are made of this mesh, by the hashes of their materials.
    std::unordered_multimap<std::size_t, const Surface*> surfaces;

private:
    struct KnownLayout {
        std::vector<SignatureElement> inputs;
        bool direct3d9;
        VertexLayout layout;
        bool reads_tangents;
    };

    const std::vector<Vec4>& tangent_data();

    Device device_;
    bool was_given_colors_;
    std::shared_ptr<const MeshData> shared_data_; ///< With the buffers, which a context may hold for longer.
    const MeshData& data_ = *shared_data_;
    Box bounds_;
    Buffer vertices_;
    Buffer indices_;
    IndexType index_type_;
    VertexLayout basic_layout_{{streams()[basic_stream]}};

    Buffer tangents_;
    Buffer weights_;
    Buffer defaults_;
    std::vector<Vec4> derived_tangents_;
    std::vector<KnownLayout> layouts_;
    std::optional<TriangleTree> tree_;
};

} // namespace southpaw::render
