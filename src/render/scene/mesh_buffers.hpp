#pragma once

#include <southpaw/gpu/device.hpp>
#include <southpaw/render/mesh.hpp>

namespace southpaw::render {

/// The content of a Mesh.
class MeshBuffers {
public:
    MeshBuffers(Device& device, MeshData data);

    static MeshBuffers& of(const Mesh& mesh) { return *mesh.buffers_; }
    /// The attributes of stream 0.
    static VertexStream basic_stream();

    const MeshData& data() const { return data_; }
    const Box& bounds() const { return bounds_; }
    bool was_given_colors() const { return was_given_colors_; }

    /// Sets stream 0 and the indices, and leaves the layout to the caller.
    void draw_basic(Context& context, int instances) const;
    /// Sets a layout, and the further streams, that give the context's vertex shader what it reads.
    void supply_inputs(Context& context);

private:
    struct KnownLayout {
        std::vector<SignatureElement> inputs;
        bool direct3d9;
        VertexLayout layout;
    };

    Device device_;
    bool was_given_colors_;
    MeshData data_;
    Box bounds_;
    Buffer vertices_;
    Buffer indices_;
    IndexType index_type_;
    VertexLayout basic_layout_{{basic_stream()}};

    // Made when a shader first asks for them.
    Buffer tangents_;
    Buffer defaults_;
    std::vector<KnownLayout> layouts_;
};

} // namespace southpaw::render
