#include "core/misuse.hpp"
#include "render/fixed_function/shader_cache.hpp"
#include "render/scene/mesh_buffers.hpp"
#include "render/scene/surface_frames.hpp"

#include <algorithm>

namespace southpaw {

namespace render {

namespace {

struct Vertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
    Rgba8 color;
};

struct TangentFrame {
    TangentFrame() = default;
    TangentFrame(Vec3 normal, Vec4 stored) : tangent(stored), binormal(cross(normal, tangent) * stored.w) {}

    Vec3 tangent;
    Vec3 binormal;
};

/// What every vertex reads for an input that the mesh lacks.
struct Defaults {
    std::uint32_t zero = 0;        ///< The components that its format lacks make it (0, 0, 0, 1).
    Vec4 whole_weight{1, 0, 0, 0}; ///< So that a shader that skins leaves the mesh to its first bone.
};

MeshData completed(MeshData data) {
    const std::size_t count = data.positions.size();
    if (data.indices.empty() || data.indices.size() % 3 != 0) {
        misuse("a mesh needs three indices for each of its triangles, but has {}", data.indices.size());
    }
    if (const std::uint32_t greatest = std::ranges::max(data.indices); greatest >= count) {
        misuse("a mesh has the index {}, but only {} positions", greatest, count);
    }
    for (const std::size_t length : {data.normals.size(), data.texcoords.size(), data.colors.size(),
                                     data.tangents.size(), data.bone_weights.size()}) {
        if (length != 0 && length != count) {
            misuse("a mesh has {} positions, but an attribute with {} values", count, length);
        }
    }
    if (data.normals.empty()) {
        data.normals = smooth_normals(data);
    }
    data.texcoords.resize(count, Vec2(0));
    data.colors.resize(count, Color::white());
    return data;
}

VertexLayout layout_for(const ShaderCode& shader) {
    std::vector<VertexStream> streams = MeshBuffers::streams();
    streams[weight_stream] = {}; // They are of the engine's bones, which no other shader has.
    for (const SignatureElement& input : shader.inputs) {
        const std::string name = input.semantic + std::to_string(input.index);
        const auto is_in = [&](MeshStream stream) {
            return input.index == 0 && std::ranges::count(streams[stream].attributes, input.semantic,
                                                          &VertexAttribute::semantic) > 0;
        };
        if (name == "POS0") {
            streams[basic_stream].attributes.emplace_back(name, &Vertex::position);
        } else if (name == "TEXTURE0" || name == "TEX0") {
            streams[basic_stream].attributes.emplace_back(name, &Vertex::uv);
        } else if (input.semantic.starts_with("BLENDWEIGHT") && input.index == 0) {
            streams[default_stream].attributes.emplace_back(name, &Defaults::whole_weight);
        } else if (input.semantic.starts_with("BLENDINDICES") ||
                   (shader.direct3d9 && !is_in(basic_stream) && !is_in(tangent_stream))) {
            constexpr std::array formats{Format::r32_float, Format::r32_sint, Format::r32_uint};
            streams[default_stream].attributes.emplace_back(name, &Defaults::zero,
                                                            formats[static_cast<int>(input.kind)]);
        }
    }
    return VertexLayout(std::move(streams));
}

/// The buffer keeps no copy of its own: after a lost device it is packed from the mesh's data again.
template <class Pack>
Buffer buffer_from(Device& device, const std::shared_ptr<const MeshData>& data, Pack pack) {
    return Buffer(device, bytes_of(std::invoke(pack, *data)), {}, [data, pack] {
        const auto& values = std::invoke(pack, *data);
        return Bytes(bytes_of(values).begin(), bytes_of(values).end());
    });
}

} // namespace

MeshBuffers::MeshBuffers(Device& device, MeshData data)
    : device_(device.borrow()), was_given_colors_(!data.colors.empty()),
      shared_data_(std::make_shared<MeshData>(completed(std::move(data)))),
      index_type_(data_.positions.size() <= UINT16_MAX ? IndexType::uint16 : IndexType::uint32) {
    for (const Vec3 position : data_.positions) {
        bounds_.add(position);
    }
    vertices_ = buffer_from(device, shared_data_, [](const MeshData& mesh) {
        std::vector<Vertex> vertices(mesh.positions.size());
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            vertices[i] = {mesh.positions[i], mesh.normals[i], mesh.texcoords[i], mesh.colors[i]};
        }
        return vertices;
    });
    if (index_type_ == IndexType::uint16) {
        indices_ = buffer_from(device, shared_data_, [](const MeshData& mesh) {
            std::vector<std::uint16_t> narrow(mesh.indices.size());
            std::ranges::transform(mesh.indices, narrow.begin(),
                                   [](std::uint32_t index) { return static_cast<std::uint16_t>(index); });
            return narrow;
        });
    } else {
        indices_ = buffer_from(device, shared_data_, &MeshData::indices);
    }
}

std::vector<VertexStream> MeshBuffers::streams() {
    return {
        {sizeof(Vertex),
         {{"POSITION", &Vertex::position},
          {"NORMAL", &Vertex::normal},
          {"TEXCOORD", &Vertex::uv},
          {"COLOR", &Vertex::color}}},
        {sizeof(TangentFrame), {{"TANGENT", &TangentFrame::tangent}, {"BINORMAL", &TangentFrame::binormal}}},
        {sizeof(BoneWeights),
         {{"BLENDINDICES", &BoneWeights::bones, Format::rgba16_sint},
          {"BLENDWEIGHT", &BoneWeights::weights}}},
        {}};
}

const std::vector<Vec4>& MeshBuffers::tangent_data() {
    if (data_.tangents.empty() && derived_tangents_.empty()) {
        derived_tangents_ = derive_tangents(data_);
    }
    return data_.tangents.empty() ? derived_tangents_ : data_.tangents;
}

const Buffer& MeshBuffers::tangents() {
    if (!tangents_) {
        std::vector<TangentFrame> frames(data_.normals.size());
        std::ranges::transform(data_.normals, tangent_data(), frames.begin(),
                               [](Vec3 normal, Vec4 tangent) { return TangentFrame(normal, tangent); });
        tangents_ = Buffer(device_, bytes_of(frames));
    }
    return tangents_;
}

const Buffer& MeshBuffers::weights() {
    if (!weights_) {
        weights_ = buffer_from(device_, shared_data_, &MeshData::bone_weights);
    }
    return weights_;
}

PosedVertices MeshBuffers::posed(std::span<const Rows> bones) {
    const std::vector<Vec4>& stored_tangents = tangent_data();
    const std::size_t count = data_.positions.size();
    const Transient basic = device_.allocate(count * sizeof(Vertex));
    const Transient frames = device_.allocate(count * sizeof(TangentFrame));
    for (std::size_t i = 0; i < count; ++i) {
        const auto& [indices, shares] = data_.bone_weights[i];
        Rows sum(Float4(0), Float4(0), Float4(0), Float4(0));
        for (int j = 0; j < 4; ++j) {
            const Rows& bone = bones[indices[j]];
            const Float4 share(shares[j]);
            sum = {sum.x + bone.x * share, sum.y + bone.y * share, sum.z + bone.z * share,
                   sum.w + bone.w * share};
        }
        const Matrix blend = sum.matrix();
        const Vec3 normal = transform_normal(data_.normals[i], blend);
        const Vec4 tangent(normalize(blend.transform_direction(stored_tangents[i])),
                           blend.mirrors() ? -stored_tangents[i].w : stored_tangents[i].w);
        reinterpret_cast<Vertex*>(basic.memory.data())[i] = {blend.transform_point(data_.positions[i]),
                                                             normal, data_.texcoords[i], data_.colors[i]};
        reinterpret_cast<TangentFrame*>(frames.memory.data())[i] = {normal, tangent};
    }
    return {basic.slice, frames.slice};
}

void MeshBuffers::draw_basic(Context& context, int instances, const PosedVertices* posed) const {
    context.set_topology(Topology::triangles);
    context.set_vertices(posed != nullptr ? posed->basic : vertices_, basic_stream);
    context.set_indices(indices_, index_type_);
    context.draw_indexed({.count = static_cast<int>(data_.indices.size()), .instances = instances});
}

void MeshBuffers::supply_inputs(Context& context, const PosedVertices* posed) {
    const Shader& shader = context.shader(ShaderStage::vertex);
    if (!shader || fixed::is_fixed_function(shader)) {
        context.set_vertex_layout(basic_layout_); // Fixed function adapts to the layout, when it draws.
        return;
    }
    const ShaderCode& code = shader.code();
    auto known = std::ranges::find_if(layouts_, [&](const KnownLayout& layout) {
        return layout.direct3d9 == code.direct3d9 && layout.inputs == code.inputs;
    });
    if (known == layouts_.end()) {
        VertexLayout layout = layout_for(code);
        if (!defaults_ && !layout.streams()[default_stream].attributes.empty()) {
            defaults_ = Buffer(device_, bytes_of(std::array{Defaults()}));
        }
        const bool reads_tangents =
            fixed::has_semantic(code.inputs, "TANGENT") || fixed::has_semantic(code.inputs, "BINORMAL");
        known = layouts_.insert(known, {code.inputs, code.direct3d9, std::move(layout), reads_tangents});
    }
    context.set_vertex_layout(known->layout);
    if (known->reads_tangents) {
        context.set_vertices(posed != nullptr ? posed->tangents : tangents(), tangent_stream);
    }
    context.set_vertices(defaults_, default_stream);
}

} // namespace render

Mesh::Mesh(Device& device, MeshData data)
    : buffers_(std::make_shared<render::MeshBuffers>(device, std::move(data))) {}

const MeshData& Mesh::data() const {
    return buffers_->data();
}

const Box& Mesh::bounds() const {
    return buffers_->bounds();
}

std::optional<RayHit> Mesh::hit(const Ray& ray) const {
    return buffers_->tree().hit(data(), ray);
}

void Mesh::draw(Context& context, int instances) const {
    buffers_->supply_inputs(context);
    buffers_->draw_basic(context, instances);
}

} // namespace southpaw
